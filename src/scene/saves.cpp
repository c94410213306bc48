#include "osier/scene/saves.hpp"

#include "osier/assets/json.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/core/utf16.hpp"

namespace osier {
namespace {

constexpr double save_version = 1;

/// The tags of vectors, each with an example of its kind.
const std::array<std::pair<std::string_view, Value>, 5> vector_tags{
    {{"$vec2", Vec2{}}, {"$vec3", Vec3{}}, {"$vec4", Vec4{}}, {"$quat", Quat{}}, {"$color", Color{}}}};

class Writer {
public:
    explicit Writer(bool tags) : tags_(tags) {}

    /// `depth` counts as the reader will.
    void write(const Value& value, std::size_t depth) {
        if (depth + (tags_ ? 2 : 1) > limits::value_depth) {
            refuse(formatted("a value nested over {} deep", limits::value_depth));
        } else if (value.is_null()) {
            json.null();
        } else if (const auto* flag = value.as<bool>()) {
            json.boolean(*flag);
        } else if (const auto* number = value.as<double>()) {
            write_number(*number);
        } else if (value.text()) {
            write_text(*value.text());
        } else if (!value.components().empty()) {
            write_vector(value);
        } else if (const List* list = value.as<List>()) {
            json.begin_array();
            for (const Value& item : *list) write(item, depth + 1);
            json.end_array();
        } else if (const Map* map = value.as<Map>()) {
            write_map(*map, depth);
        } else {
            refuse(value.kind_name());
        }
    }

    Result<std::string> finish() {
        return result_.transform([&] { return json.finish(); });
    }

    JsonWriter json;

private:
    void refuse(std::string_view what) {
        if (result_)
            result_ = fail(ErrorCode::bad_value, formatted("{} cannot be written{}", what,
                                                           key_.empty() ? "" : formatted(", at key '{:.60}'", key_)));
    }

    void write_number(double number) {
        if (!std::isfinite(number)) refuse("NaN or infinity");
        json.exact(number);
    }

    void write_text(const std::string& text) {
        if (is_utf8(text)) {
            json.string(text);
            return;
        }
        if (!tags_) refuse("text that is not UTF-8");
        std::string digits;
        for (const unsigned char byte : text)
            digits.append({"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]});
        json.begin_object().key("$bytes").string(digits).end_object();
    }

    void write_vector(const Value& vector) {
        for (const auto& [tag, like] : vector_tags)
            if (tags_ && like.kind_name() == vector.kind_name()) json.begin_object().key(tag);
        json.begin_array();
        for (const float part : vector.components()) write_number(widen(part));
        json.end_array();
        if (tags_) json.end_object();
    }

    void write_map(const Map& map, std::size_t depth) {
        const auto is_odd = [](const Entry& entry) {
            return entry.key_is_number || entry.key.starts_with('$') || !is_utf8(entry.key);
        };
        const bool as_pairs = tags_ && std::ranges::any_of(map, is_odd);
        json.begin_object();
        if (as_pairs) json.key("$map").begin_array();
        for (const Entry& entry : map) {
            key_ = entry.key;
            if (!as_pairs && !is_utf8(entry.key)) refuse("text that is not UTF-8");
            if (as_pairs)
                write(entry.key_is_number ? Value(parse_number<double>(entry.key).value_or(0)) : Value(entry.key),
                      depth + 2);
            else
                json.key(entry.key);
            write(entry.value, depth + (as_pairs ? 2 : 1));
        }
        if (as_pairs) json.end_array();
        json.end_object();
    }

    bool tags_;
    std::string_view key_;  ///< The last one met, for messages.
    Result<void> result_;
};

std::optional<Value> read_bytes(const Value& digits) {
    if (!digits.text() || digits.text()->size() % 2 != 0) return std::nullopt;
    std::string bytes;
    for (const auto pair : std::views::chunk(*digits.text(), 2)) {
        unsigned char byte = 0;
        if (std::from_chars(pair.data(), pair.data() + 2, byte, 16).ptr != pair.data() + 2) return std::nullopt;
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

std::optional<Value> read_pairs(const List& items) {
    if (items.size() % 2 != 0) return std::nullopt;
    Map map;
    for (const auto pair : std::views::chunk(items, 2)) {
        const auto* number = pair[0].as<double>();
        if (!number && !pair[0].text()) return std::nullopt;
        map.push_back({number ? formatted("{}", *number) : *pair[0].text(), pair[1], {}, number != nullptr});
    }
    return map;
}

std::optional<Value> read_tagged(std::string_view tag, const Value& content) {
    if (tag == "$bytes") return read_bytes(content);
    const List* items = content.as<List>();
    if (!items) return std::nullopt;
    if (tag == "$map") return read_pairs(*items);
    std::vector<float> parts;
    for (const Value& item : *items)
        if (item.as<double>()) parts.push_back(static_cast<float>(*item.as<double>()));
    for (const auto& [known, like] : vector_tags)
        if (known == tag && parts.size() == items->size() && parts.size() == like.components().size())
            return with_components(like, parts);
    return std::nullopt;
}

/// Nothing if a tag is unknown or its content is wrong.
std::optional<Value> untagged(const Value& value) {
    const auto untag = [](Value& item) {
        std::optional<Value> read = untagged(item);
        item = read.value_or(Value{});
        return read.has_value();
    };
    if (const List* items = value.as<List>()) {
        List list = *items;
        return std::ranges::all_of(list, untag) ? std::optional<Value>(std::move(list)) : std::nullopt;
    }
    if (!value.as<Map>()) return value;
    Map map = *value.as<Map>();
    if (!std::ranges::all_of(map, untag, &Entry::value)) return std::nullopt;
    if (map.size() == 1 && map[0].key.starts_with('$')) return read_tagged(map[0].key, map[0].value);
    return map;
}

}  // namespace

Result<std::string> to_json(const Value& value) {
    Writer writer(false);
    writer.write(value, 1);
    return writer.finish().transform([](std::string text) { return text.pop_back(), text; });
}

Result<void> write_save(Files& files, std::string_view path, const Value& value) {
    Writer writer(true);
    writer.json.begin_object().key("osier_save").exact(save_version).key("data");
    writer.write(value, 2);
    writer.json.end_object();
    return writer.finish().and_then([&](const std::string& text) -> Result<void> {
        if (text.size() > limits::text_file_bytes)
            return fail(ErrorCode::over_limit, "the save is over the limit of 256 MiB");
        return files.write(path, text);
    });
}

Result<Value> read_save(const Files& files, std::string_view path) {
    const auto refuse = [&](std::string why) {
        return fail(ErrorCode::bad_file, std::move(why), {files.shown_path(path)});
    };
    Result<Value> whole = files.read(path, limits::text_file_bytes).transform(utf8_if_utf16).and_then(parse_json);
    if (!whole) return whole.error().where.path = files.shown_path(path), whole;
    const Value *version = whole->find("osier_save"), *data = whole->find("data");
    if (!version || !version->as<double>() || !data) return refuse("this is not a save file");
    if (*version->as<double>() != save_version)
        return refuse(formatted("the save is of version {}, and this Osier reads version {}", *version->as<double>(),
                                save_version));
    std::optional<Value> value = untagged(*data);
    return value ? Result<Value>(std::move(*value)) : refuse("the save is damaged: a tagged value cannot be read");
}

}  // namespace osier
