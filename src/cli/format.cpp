#include "cli/commands.hpp"
#include "osier/core/os.hpp"
#include "osier/text/layout.hpp"

namespace osier::cli {
namespace {

class Formatter {
public:
    Formatter(bool only_checks, const Host& host) : only_checks_(only_checks), host_(host) {}

    Result<void> format_all(const ProjectPlace& place) {
        const auto engine = Engine::open(place, {.extend = host_.extend, .on_diagnostic = [&](const Diagnostic& found) {
                                                     if (found.severity == Severity::error)
                                                         errors_[found.where.path] += found.text();
                                                 }});
        if (!engine) {
            for (const std::string& text : std::views::values(errors_)) host_.err << text;
            return fail(engine);
        }
        const Files& files = (*engine)->assets().files();
        const bool is_one_file = !place.path.empty() && !place.path.ends_with('/');
        if (is_one_file && !text::has_layout(extension_of(place.path)))
            return fail(ErrorCode::unsupported, "this kind of file has no layout", {files.shown_path(place.path)});
        for (const std::string& file : is_one_file ? std::vector{place.path} : files.list("res"))
            if (file.starts_with(place.path) && text::has_layout(extension_of(file)))
                if (const Result<void> done = format(**engine, file); !done) refuse(done.error());
        return {};
    }

    void refuse(const Error& error) {
        is_sound = false;
        if (error.code != ErrorCode::reported)
            host_.err << Diagnostic{Severity::error, error.message, error.where}.text();
    }

    bool is_sound = true;

private:
    Result<void> format(Engine& engine, const std::string& file) {
        const std::string shown = engine.assets().files().shown_path(file);
        engine.check(file);
        if (errors_.contains(shown)) {
            host_.err << errors_[shown];
            return fail(ErrorCode::bad_file, "this file has errors, so it stays as it is", {shown});
        }
        const Result<std::string> bytes = engine.assets().files().read(file, limits::text_file_bytes);
        const Result<Source> source = engine.assets().read_text(file);
        if (!bytes || !source) return bytes ? fail(source) : fail(bytes);
        const std::string tidy = text::laid_out(*source, extension_of(file));
        if (tidy == *bytes) return {};
        host_.out << (only_checks_ ? "would change " : "changed ") << shown << '\n';
        return only_checks_ ? fail(ErrorCode::reported, "it is not in the layout") : os::write_file(shown, tidy);
    }

    bool only_checks_;
    const Host& host_;
    std::map<std::string, std::string> errors_;  ///< By file.
};

}  // namespace

Result<void> format(const FormatArguments& arguments, const Host& host) {
    Formatter formatter(arguments.only_checks, host);
    for (const std::string& path : arguments.paths) {
        const Result<void> done = ProjectPlace::of(path).and_then(std::bind_front(&Formatter::format_all, &formatter));
        if (!done) formatter.refuse(done.error());
    }
    return formatter.is_sound ? Result<void>() : fail(ErrorCode::reported, "some files were not in the layout");
}

}  // namespace osier::cli
