#include "engine/preload.hpp"

#include "osier/text/lexer.hpp"

namespace osier {
namespace {

bool is_one_of(std::string_view file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::contains(extensions, extension_of(file));
}

/// Every string in a file might be a path. One that names nothing is found out, and reported, by the real load.
std::set<std::string> heavy_files_of(Assets& assets, const std::string& scene) {
    std::set<std::string> heavy, seen;
    for (std::vector pending{scene}; !pending.empty();) {
        const std::string file = full_path(Selector::parse(pending.back()).file);
        pending.pop_back();
        if (!seen.insert(file).second) continue;
        if (is_model_file(file) || is_one_of(file, {".png", ".jpg", ".jpeg", ".webp", ".tga", ".svg"}))
            heavy.insert(file);
        if (!is_one_of(file, {".scn", ".pmat", ".panim"})) continue;
        const Result<Source> source = assets.read_text(file);
        if (!source) continue;
        text::Lexer lexer(*source);
        for (text::Token token = lexer.next(); token.kind != text::Token::Kind::end; token = lexer.next())
            if (token.kind == text::Token::Kind::string) pending.push_back(token.content());
    }
    return heavy;
}

}  // namespace

Preload::Preload(const Files& files, const std::string& scene)
    : assets_(files), worker_([this, scene](const std::stop_token& stop) { work(stop, scene); }) {}

void Preload::work(const std::stop_token& stop, const std::string& scene) {
    assets_.keep_in(&kept_);
    const std::set<std::string> files = heavy_files_of(assets_, scene);
    for (float done = 0; const std::string& file : files) {
        if (stop.stop_requested()) break;
        if (is_model_file(file))
            std::ignore = assets_.load<Model>(file);
        else
            std::ignore = assets_.load<Image>(file);
        progress_ = ++done / static_cast<float>(files.size() + 1);
    }
    progress_ = 1;
}

void Preload::hand_over(Assets& assets) {
    if (worker_.joinable()) worker_.join();
    assets.adopt(assets_);
    for (const Diagnostic& problem : assets_.diagnostics().all())
        assets.diagnostics().report(problem.severity, {ErrorCode::bad_file, problem.message, problem.where});
}

}  // namespace osier
