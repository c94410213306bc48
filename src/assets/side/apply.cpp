#include "assets/side/apply.hpp"

#include "assets/optional_files.hpp"
#include "assets/side/markers.hpp"
#include "assets/side/retarget.hpp"
#include "osier/assets/side_files.hpp"

namespace osier {
namespace {

constexpr std::string_view retarget_extension = ".pretarget", markers_extension = ".pmarkers";

std::string with_extension(std::string_view path, std::string_view extension) {
    return path_beside(path, formatted("{}{}", stem_of(path), extension));
}

/// `use` is given the side file's text, and returns false if it has reported errors.
Result<void> with_side_file(Assets& assets, const std::string& owner, std::string_view extension, const auto& use) {
    const std::string path = with_extension(owner, extension);
    if (!is_present(assets.files(), path, owner)) return {};
    const Result<Source> source = assets.read_text(path);
    if (!source) return fail(source);
    if (source->text.find_first_not_of(" \t\n") == std::string_view::npos)
        assets.diagnostics().warn({source->file}, "the file is empty");
    if (!use(*source)) return assets.unusable(path);
    return {};
}

}  // namespace

Result<void> apply_side_files(Assets& assets, const std::string& path, Clip& clip) {
    return with_side_file(assets, path, retarget_extension, [&](const Source& source) {
        return retarget_tracks(parse_retarget(source, assets.diagnostics()), clip, assets);
    });
}

Result<void> apply_side_files(Assets& assets, const std::string& path, Model& model) {
    const Result<void> marked = with_side_file(assets, path, markers_extension, [&](const Source& source) {
        return add_markers(parse_markers(source, assets.diagnostics()), model.clips, assets.diagnostics());
    });
    const Result<void> retargeted = with_side_file(assets, path, retarget_extension, [&](const Source& source) {
        return retarget_channels(parse_retarget(source, assets.diagnostics()), model, assets.diagnostics());
    });
    return marked ? retargeted : marked;
}

Result<void> check_side_file(Assets& assets, const std::string& path) {
    const Result<Source> source = assets.read_text(path);
    if (!source) return fail(source);
    const bool is_retarget = extension_of(path) == retarget_extension;
    Diagnostics& diagnostics = assets.diagnostics();
    const bool has_errors =
        is_retarget ? parse_retarget(*source, diagnostics).has_errors : parse_markers(*source, diagnostics).has_errors;
    Result<void> checked = has_errors ? assets.unusable(path) : Result<void>();

    std::vector<std::string> owners = assets.files().list(path.substr(0, path.find("://")));
    std::erase_if(owners, [&](const std::string& file) {
        return !is_model_file(file) && !(is_retarget && extension_of(file) == ".panim");
    });
    bool is_used = false;
    for (const std::string& owner : owners) {
        if (with_extension(owner, is_retarget ? retarget_extension : markers_extension) != path) continue;
        is_used = true;
        const auto drop = [](const auto&) {};
        const Result<void> loaded =
            is_model_file(owner) ? assets.load<Model>(owner).transform(drop) : assets.load<Clip>(owner).transform(drop);
        if (!loaded) checked = loaded;
    }
    if (!is_used)
        diagnostics.warn({source->file}, formatted("this file does nothing, since no {} named '{}' is beside it{}",
                                                   is_retarget ? "clip or model" : "model", stem_of(path),
                                                   did_you_mean(stem_of(path), owners, stem_of)));
    return checked;
}

}  // namespace osier
