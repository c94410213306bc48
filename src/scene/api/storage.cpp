#include "osier/assets/json.hpp"
#include "osier/scene/saves.hpp"
#include "osier/scene/shell.hpp"
#include "scene/api/modules.hpp"

namespace osier {
namespace {

Files& files_of(Call& call) { return call.assets().files(); }

std::string under_user(const std::string& name) { return name.contains("://") ? name : "user://" + name; }

/// False if it was not there.
Result<bool> remove_file(Call& call, const std::string& path) {
    const Result<void> removed = files_of(call).remove(under_user(path));
    return removed || removed.error().code == ErrorCode::not_found ? Result<bool>(removed.has_value()) : fail(removed);
}

/// By the rules of reading, so that it minds letter case and links as `read` does.
bool file_exists(Call& call, const std::string& path) {
    const Result<std::string> bytes = files_of(call).read(under_user(path), 0);
    return bytes || bytes.error().code == ErrorCode::over_limit;
}

std::vector<std::string> list_files(Call& call, const std::string& folder) {
    const std::string prefix = under_user(folder) + (folder.empty() || folder.ends_with('/') ? "" : "/");
    std::vector<std::string> paths = files_of(call).list(std::string_view(prefix).substr(0, prefix.find("://")));
    std::erase_if(paths, [&](const std::string& path) { return !path.starts_with(prefix); });
    return paths;
}

}  // namespace

void add_storage_api(Api& api) {
    api.module("Save", "Nested values that read back as they were written. A name with no scheme is under `user://`.")
        .add("write(name, value)", "Replaces the save whole or not at all. Nodes and functions are refused.",
             [](Call& call, const std::string& name, const Value& value) {
                 return write_save(files_of(call), under_user(name), value);
             })
        .add("read(name, fallback)", "`fallback` if there is no such save. A damaged one is an error.",
             [](Call& call, const std::string& name, std::optional<Value> fallback) -> Result<Value> {
                 Result<Value> saved = read_save(files_of(call), under_user(name));
                 return saved || saved.error().code != ErrorCode::not_found ? saved
                                                                            : std::move(fallback).value_or(Value{});
             });

    api.module("Files",
               "Files under `user://`, which a path with no scheme means here, and those under `res://` to read.")
        .add("read(path)", "Its bytes, or nil if there is no such file.",
             [](Call& call, const std::string& path) -> Result<std::optional<Bytes>> {
                 Result<std::string> bytes = files_of(call).read(under_user(path), limits::text_file_bytes);
                 if (bytes) return Bytes{std::move(*bytes)};
                 return bytes.error().code == ErrorCode::not_found ? Result<std::optional<Bytes>>() : fail(bytes);
             })
        .add("write(path, bytes)", "Replaces the file whole or not at all, making folders as needed.",
             [](Call& call, const std::string& path, const Bytes& bytes) {
                 return files_of(call).write(under_user(path), bytes.data);
             })
        .add("exists(path)", "Whether there is such a file.", file_exists)
        .add("list(folder = user://)", "The full path of every file in or below a folder, sorted.", list_files)
        .add("remove(path)", "False if there was no such file.", remove_file);

    api.module("Resources", "What a script's call loads stays loaded until the scene changes.")
        .add("release()", "Lets go of that now. What nodes use stays.",
             [](Call& call) { call.world.system<Shell>().kept.clear(); });

    api.module("JSON", "Plain JSON, where vectors are lists and null is nil.")
        .add("encode(value)", "Compact text.", to_json)
        .add("decode(text)", "Bad JSON is an error, with its line and column.", [](const std::string& text) {
            return parse_json(text).transform_error([](Error error) { return error.where.path = "text", error; });
        });
}

}  // namespace osier
