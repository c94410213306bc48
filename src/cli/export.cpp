#include "cli/commands.hpp"
#include "cli/notices.hpp"
#include "osier/assets/translations.hpp"
#include "osier/core/bundle.hpp"
#include "osier/core/os.hpp"
#include "osier/core/pack.hpp"
#include "osier/core/shared_library.hpp"
#include "osier/script/shipping.hpp"

namespace osier::cli {
namespace {

using Path = std::filesystem::path;

/// The last bytes of a game's program, by which it knows that it is one.
constexpr std::string_view game_mark = "[an Osier game]";
constexpr std::string_view pack_name = "game.pack", notices_name = "NOTICES.txt";
constexpr auto own_folders = std::to_array<std::string_view>({"lib", "runtimes", "scripts"});
constexpr auto need_ffmpeg =
    std::to_array<std::string_view>({".aac", ".avi", ".m4a", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".ogv", ".webm"});

bool is_game_program(const Path& program) {
    const auto file = os::open_file(program);
    std::array<char, game_mark.size()> end{};
    return file && (*file)->size() >= end.size() && (*file)->read((*file)->size() - end.size(), end) == end.size() &&
           std::string_view(end) == game_mark;
}

/// Whether a file is what a killed export left of `whole`, under its temporary name.
bool is_cut_off(std::string_view file, std::string_view whole) {
    return file.starts_with(formatted("{}.", whole)) && file.ends_with(".tmp") && !file.contains('/');
}

class Exporter {
public:
    Exporter(Engine& engine, const ProjectPlace& place, Path folder, const Host& host)
        : engine_(engine), place_(place), folder_(std::move(folder)), host_(host), bundle_(folder_) {}

    Result<void> run() {
        using Step = std::pair<std::string_view, Result<void> (Exporter::*)()>;
        const auto steps = std::to_array<Step>({{"Packing the game's files", &Exporter::pack},
                                                {"Copying compiled scripts and their runtimes", &Exporter::ship},
                                                {"Copying the program and its libraries", &Exporter::copy_program},
                                                {"Writing the notices", &Exporter::write_notices}});
        if (Result<void> ready = check_folder(); !ready) return ready;
        for (std::size_t number = 2; const auto& [what, step] : steps) {
            host_.out << formatted("[{}/{}] {}\n", number++, steps.size() + 1, what) << std::flush;
            if (Result<void> done = (this->*step)(); !done) return done;
        }
        remove_leftovers();
        std::uintmax_t bytes = 0;
        for (const Path& place : std::views::keys(bundle_.sources())) bytes += file_size(folder_ / place, ignored_);
        host_.out << formatted("Exported {} ({:.1f} MB)\n", (folder_ / name()).string(),
                               static_cast<double>(bytes) / 1e6);
        return {};
    }

private:
    [[nodiscard]] std::string name() const { return folder_name(engine_.settings().name); }

    Result<void> check_folder() {
        const auto refuse = [&](std::string why) {
            return fail(ErrorCode::bad_path, std::move(why), {folder_.string()});
        };
        if (std::ranges::contains(own_folders, name()) || name() == pack_name || name() == notices_name)
            return refuse(formatted("a game cannot be named '{}', which an export needs for itself", name()));
        const Path inner = weakly_canonical(absolute(folder_), ignored_)
                               .lexically_relative(weakly_canonical(place_.resources, ignored_));
        if (!inner.empty() && *inner.begin() != "..") return refuse("this is inside the game's res folder");
        const std::vector<std::string> files = folder_mount(folder_)->list();
        const auto is_pack = [](const std::string& file) { return file == pack_name || is_cut_off(file, pack_name); };
        if (files.empty() || std::ranges::any_of(files, is_pack)) return {};
        return refuse("this folder has files, and is no earlier export; choose an empty one");
    }

    Result<void> pack() {
        std::map<std::string, std::string> contents;
        const Files& files = engine_.assets().files();
        for (const std::string& path : files.list("res")) {
            Result<std::string> bytes = files.read(path);
            if (!bytes) return fail(bytes);
            contents["res/" + path.substr(path.find("://") + 3)] = std::move(*bytes);
            extensions_.insert(extension_of(path));
        }
        std::vector beside{"project.toml"};
        beside.append_range(translation_files);
        for (const char* file : beside) {
            Result<std::string> bytes = os::read_file(place_.project_file.parent_path() / file);
            if (!bytes && bytes.error().code != ErrorCode::not_found) return fail(bytes);
            if (bytes) contents[file] = std::move(*bytes);
        }
        return make_pack(contents).and_then(
            [&](const std::string& bytes) { return bundle_.add_file(pack_name, bytes); });
    }

    Result<void> ship() { return ship_scripts(*engine_.make_world(), bundle_); }

    Result<void> copy_program() {
        const Path program = os::own_program();
        Result<void> copied = bundle_.add_program(program, name(), game_mark);
        // These are opened while it runs.
        std::vector opened{os::library_for(program, "libvulkan.so.1")};
        if (extensions_.contains(".fbx")) opened.push_back(os::library_for(program, OSIER_ASSIMP_NAME));
        if (std::ranges::find_first_of(extensions_, need_ffmpeg) != extensions_.end())
            opened.push_back(os::plugin_path("ffmpeg"));
        for (const Path& library : opened)
            if (copied && !library.empty()) copied = bundle_.add_library(library);
        return copied;
    }

    Result<void> write_notices() {
        std::vector<Path> borrowed;
        for (const auto& [place, source] : bundle_.sources())
            if (*place.begin() == "runtimes" ||
                (*place.begin() == "lib" && !place.filename().native().starts_with("libosier")))
                if (!source.empty()) borrowed.push_back(source);
        const Notices notices = notices_for(borrowed);
        if (!notices.unknown.empty())
            host_.err << formatted(
                "warning: no licence text was found for {}{}; add it to {}\n",
                notices.unknown | std::views::take(8) | std::views::join_with(' ') | std::ranges::to<std::string>(),
                notices.unknown.size() > 8 ? " and more" : "", notices_name);
        return bundle_.add_file(notices_name, notices.text);
    }

    /// Of an earlier export.
    void remove_leftovers() {
        for (const std::string_view own : own_folders)
            for (const std::string& file : folder_mount(folder_ / own)->list())
                if (!bundle_.sources().contains(Path(own) / file)) remove(folder_ / own / file, ignored_);
        for (const std::string& file : folder_mount(folder_)->list()) {
            if (file.contains('/') || bundle_.sources().contains(file) || is_symlink(folder_ / file, ignored_))
                continue;
            if (is_cut_off(file, pack_name) || is_cut_off(file, notices_name) || is_cut_off(file, name()) ||
                is_game_program(folder_ / file))
                remove(folder_ / file, ignored_);
        }
    }

    Engine& engine_;
    const ProjectPlace& place_;
    Path folder_;
    const Host& host_;
    os::Bundle bundle_;
    std::set<std::string> extensions_;
    std::error_code ignored_;
};

}  // namespace

Result<void> export_game(const ExportArguments& arguments, const Host& host) {
    const Result<ProjectPlace> place = ProjectPlace::of(arguments.path);
    if (!place) return fail(place);
    if (place->project_file.empty() || !place->path.empty())
        return fail(ErrorCode::not_found, "only a folder with a project.toml can be exported", {arguments.path});
    host.out << "[1/5] Checking the project\n" << std::flush;
    if (Result<void> checked = check({.paths = {arguments.path}}, host); !checked) return checked;
    // Its warnings have just been shown.
    const auto on_error = [&](const Diagnostic& found) {
        if (found.severity == Severity::error) host.err << found.text();
    };
    return Engine::open(*place, {.extend = host.extend, .on_diagnostic = on_error})
        .and_then([&](const auto& engine) -> Result<void> {
            if (!engine->settings().launchable.empty())
                return fail(ErrorCode::bad_value, "the projects of [launch] cannot go with it; export each by itself",
                            {place->project_file.string()});
            return Exporter(*engine, *place, arguments.folder, host).run();
        });
}

std::optional<Path> own_pack() {
    const Path program = os::own_program();
    return is_game_program(program) ? std::optional(program.parent_path() / pack_name) : std::nullopt;
}

}  // namespace osier::cli
