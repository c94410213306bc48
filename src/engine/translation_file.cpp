#include "engine/translation_file.hpp"

namespace osier {

TranslationFile::TranslationFile(std::unique_ptr<Mount> project_folder, Diagnostics& diagnostics)
    : folder_(std::move(project_folder)), diagnostics_(diagnostics), read_(on_disk()), seen_(read_) {
    read();
}

TranslationFile::Version TranslationFile::on_disk() const {
    for (const std::string_view name : translation_files)
        if (const std::uint64_t stamp = folder_->stamp(name); stamp != 0) return {name, stamp};
    return {};
}

bool TranslationFile::reload() {
    const Version now = on_disk();
    if (std::exchange(seen_, now) != now || std::exchange(read_, now) == now) return false;
    diagnostics_.forget_seen();
    return read();
}

bool TranslationFile::read() {
    if (read_.name.empty()) return false;
    std::string shown = folder_->shown_path(read_.name);
    if (shown.empty()) shown = read_.name;
    Result<Source> source = folder_->read(read_.name, limits::text_file_bytes).and_then([&](std::string bytes) {
        return diagnostics_.add_source(shown, std::move(bytes));
    });
    if (!source) {
        if (source.error().where.path.empty()) source.error().where.path = shown;
        diagnostics_.report(Severity::error, source.error());
        return false;
    }
    std::optional<Translations> parsed = parse_translations(*source, diagnostics_);
    if (parsed) table_ = std::make_shared<const Translations>(std::move(*parsed));
    return parsed.has_value();
}

}  // namespace osier
