#include "osier/core/bundle.hpp"

#include "core/elf.hpp"
#include "osier/core/files.hpp"
#include "osier/core/os.hpp"

namespace osier::os {
namespace {

using Path = std::filesystem::path;

std::optional<Elf> elf_at(const Path& path) { return Elf::of(read_file(path).value_or("")); }

Path search_for(const Elf& elf, const Path& user, const std::string& name) {
    if (name.contains('/')) return name;
    std::error_code ignored;
    const std::string folders = elf.search_path();
    for (const auto part : std::views::split(folders, ':')) {
        std::string folder(std::from_range, part);
        for (const std::string_view origin : {"$ORIGIN", "${ORIGIN}"})
            if (folder.starts_with(origin)) folder.replace(0, origin.size(), user.parent_path().string());
        if (const Path found = Path(folder) / name; !folder.empty() && is_regular_file(found, ignored))
            return found.lexically_normal();
    }
    return {};
}

std::vector<Path> linked_by(const Elf& elf, const Path& user) {
    std::vector<Path> found;
    for (const std::string& name : elf.needed())
        if (Path path = search_for(elf, user, name); !path.empty()) found.push_back(std::move(path));
    return found;
}

}  // namespace

Path own_program() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

Path library_for(const Path& user, const std::string& name) {
    const std::optional<Elf> elf = elf_at(user);
    return elf ? search_for(*elf, user, name) : Path();
}

std::vector<Path> libraries_of(const Path& user) {
    std::vector found{user};
    for (std::size_t next = 0; next < found.size(); ++next)
        if (const std::optional<Elf> elf = elf_at(found[next]))
            for (const Path& library : linked_by(*elf, found[next]))
                if (!std::ranges::contains(found, library.filename(), &Path::filename)) found.push_back(library);
    found.erase(found.begin());
    return found;
}

Result<void> Bundle::write(const Path& place, const Path& source, std::string_view bytes, bool can_run) {
    using enum std::filesystem::perms;
    sources_[place] = source;
    const Path path = folder_ / place;
    std::error_code error;
    // An export that is made again mostly stays as it is.
    if (file_size(path, error) != bytes.size() || read_file(path) != bytes)
        if (Result<void> written = write_file(path, bytes); !written) return written;
    if (!can_run) return {};
    permissions(path, owner_exec | group_exec | others_exec, std::filesystem::perm_options::add, error);
    return error ? fail(ErrorCode::system, "it cannot be made a program: " + error.message(), {path.string()})
                 : Result<void>();
}

Result<void> Bundle::add_file(const Path& place, std::string_view bytes) { return write(place, {}, bytes, false); }

Result<void> Bundle::add_program(const Path& program, const std::string& name, std::string_view trailer) {
    std::optional<Elf> elf = elf_at(program);
    if (!elf) return fail(ErrorCode::bad_file, "this is no program that can be copied", {program.string()});
    const std::vector<Path> libraries = linked_by(*elf, program);
    if (!elf->set_search_path("$ORIGIN/lib"))
        return fail(ErrorCode::unsupported,
                    "it cannot be told where its libraries are; link it with -Wl,-rpath,'$ORIGIN/../lib'",
                    {program.string()});
    elf->forget_folders();
    for (const Path& library : libraries)
        if (Result<void> added = add_library(library); !added) return added;
    return write(name, program, std::move(*elf).stripped().append(trailer), true);
}

Result<void> Bundle::add_library(const Path& library) {
    const Path place = "lib" / library.filename();
    if (sources_.contains(place)) return {};
    std::optional<Elf> elf = elf_at(library);
    if (!elf) return fail(ErrorCode::bad_file, "this is no library that can be copied", {library.string()});
    const std::vector<Path> libraries = linked_by(*elf, library);
    elf->set_search_path("$ORIGIN");
    elf->forget_folders();
    Result<void> added = write(place, library, std::move(*elf).stripped(), false);
    for (const Path& other : libraries)
        if (added) added = add_library(other);
    return added;
}

Result<void> Bundle::mirror_file(const Path& root, const Path& file, const Path& place) {
    const Path inner = file.lexically_relative(root);
    if (inner.empty() || *inner.begin() == ".." || sources_.contains(place / inner)) return {};
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return fail(bytes);
    std::error_code ignored;
    const bool can_run =
        (status(file, ignored).permissions() & std::filesystem::perms::owner_exec) != std::filesystem::perms::none;
    std::optional<Elf> elf = Elf::of(*bytes);
    if (!elf) return write(place / inner, file, *bytes, can_run);
    const std::vector<Path> libraries = linked_by(*elf, file);
    Result<void> added = write(place / inner, file, std::move(*elf).stripped(), can_run);
    for (const Path& library : libraries)
        if (added) added = mirror_file(root, library, place);
    return added;
}

Result<void> Bundle::mirror(const Path& root, const Path& inner, const Path& place,
                            const std::function<bool(const Path&)>& skips) {
    std::error_code error, ignored;
    const Path top = root.lexically_normal(), start = (top / inner).lexically_normal();
    if (!is_directory(start, ignored)) return mirror_file(top, start, place);
    for (std::filesystem::recursive_directory_iterator entry(start, error), end; !error && entry != end;
         entry.increment(error)) {
        if (skips && skips(entry->path()))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored))
            if (Result<void> added = mirror_file(top, entry->path(), place); !added) return added;
    }
    return error ? fail(ErrorCode::system, "the folder cannot be read: " + error.message(), {start.string()})
                 : Result<void>();
}

}  // namespace osier::os
