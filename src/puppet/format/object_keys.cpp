#include "puppet/format/object_keys.hpp"

#include "osier/assets/json.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/puppet/limits.hpp"

namespace osier::puppet::format {
namespace {

/// A Value takes some 30 times the room of its text.
constexpr std::size_t largest_value_text = std::size_t{1} << 20;
constexpr std::size_t most_warnings = limits::diagnostics;

/// Parses each kind of Field.
struct FieldReader {
    const ObjectKeys& keys;
    const Json& json;

    template <class T>
    [[nodiscard]] T as(const Value& value, std::string_view wanted) const {
        if (const T* found = value.as<T>()) return *found;
        keys.refuse(formatted("'{}' needs {}, not {}", json.key, wanted, value.kind_name()));
    }
    [[nodiscard]] std::vector<float> floats() const {
        std::vector<float> values = keys.numbers_of(json).values;
        keys.replace_nans(json, values, 0);
        return values;
    }
    /// Those that the list lacks, or has as NaN, stay as they are.
    void components(std::initializer_list<float*> parts) const {
        Numbers numbers = keys.numbers_of(json);
        if (numbers.lengths.size() != 1) keys.refuse(formatted("'{}' must be a flat list of numbers", json.key));
        for (auto [part, number] : std::views::zip(parts, numbers.values)) {
            keys.replace_nans(json, {&number, 1}, *part);
            *part = number;
        }
    }

    void operator()(bool& flag) const { flag = as<bool>(keys.value_of(json), "true or false"); }
    void operator()(std::string& text) const { text = as<std::string>(keys.value_of(json), "a string"); }
    template <std::integral T>
    void operator()(T& number) const {
        number = keys.whole<T>(json, as<double>(keys.value_of(json), "a number"));
    }
    void operator()(float& number) const {
        const Value value = keys.value_of(json);
        const bool is_nan = value.text() && spells_nan(*value.text());
        const double wide = is_nan ? std::numeric_limits<double>::quiet_NaN() : as<double>(value, "a finite number");
        if (std::abs(wide) > std::numeric_limits<float>::max()) keys.refuse(formatted("'{}' is too large", json.key));
        auto narrow = static_cast<float>(wide);
        keys.replace_nans(json, {&narrow, 1}, number);
        number = narrow;
    }
    void operator()(Vec2& v) const { components({&v.x, &v.y}); }
    void operator()(Vec3& v) const { components({&v.x, &v.y, &v.z}); }
    void operator()(std::vector<float>& numbers) const { numbers = floats(); }
    void operator()(std::vector<Vec2>& points) const {
        const std::vector<float> numbers = floats();
        if (numbers.size() % 2 != 0) keys.refuse(formatted("'{}' has an x with no y", json.key));
        points.resize(numbers.size() / 2);
        for (std::size_t i = 0; i < points.size(); ++i) points[i] = {numbers[2 * i], numbers[2 * i + 1]};
    }
    void operator()(std::vector<std::uint16_t>& indices) const {
        indices.clear();
        for (const float number : keys.numbers_of(json).values)
            indices.push_back(keys.whole<std::uint16_t>(json, number));
    }
    /// These may be UUIDs, which a float cannot hold.
    void operator()(std::vector<std::uint32_t>& numbers) const {
        numbers.clear();
        for (const Value& item : as<List>(keys.value_of(json), "a list"))
            numbers.push_back(keys.whole<std::uint32_t>(json, as<double>(item, "numbers")));
    }
};

/// Prints each kind of Field.
struct FieldWriter {
    const ObjectKeys& keys;
    std::string_view name;

    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(const std::string& text) const { return quoted_json(text); }
    std::string operator()(std::integral auto number) const { return std::to_string(number); }
    std::string operator()(float number) const {
        if (!std::isfinite(number)) keys.refuse(formatted("'{}' is not finite", name), ErrorCode::bad_value);
        return number_text(number);
    }
    std::string operator()(Vec2 v) const { return (*this)(std::vector{v.x, v.y}); }
    std::string operator()(Vec3 v) const { return (*this)(std::vector{v.x, v.y, v.z}); }
    std::string operator()(const std::vector<Vec2>& points) const {
        return nested_lists(std::array{2 * points.size()},
                            [&](std::size_t i) { return (*this)(i % 2 == 0 ? points[i / 2].x : points[i / 2].y); });
    }
    template <class T>
    std::string operator()(const std::vector<T>& numbers) const {
        return nested_lists(std::array{numbers.size()}, [&](std::size_t i) { return (*this)(numbers[i]); });
    }
};

void append_lists(std::string& text, std::span<const std::size_t> shape, std::size_t& next,
                  const std::function<std::string(std::size_t)>& item) {
    if (shape.empty()) {
        text += item(next++);
        return;
    }
    text += '[';
    for (std::size_t i = 0; i < shape.front(); ++i) {
        if (i > 0) text += ',';
        append_lists(text, shape.subspan(1), next, item);
    }
    text += ']';
}

/// The UUID that stands for a GUID: its hash, or the first free number after that.
Uuid uuid_for_guid(Source& source, const std::string& guid) {
    Hasher hasher;
    hasher.add_text(guid);
    auto uuid = static_cast<Uuid>(hasher.digest());
    while (uuid == none || source.guids.try_emplace(uuid, guid).first->second != guid) ++uuid;
    return uuid;
}

}  // namespace

std::string quoted_json(std::string_view text) {
    std::string line = JsonWriter().string(text).finish();
    line.pop_back();
    return line;
}

std::string nested_lists(std::span<const std::size_t> shape, const std::function<std::string(std::size_t)>& item) {
    std::string text;
    std::size_t next = 0;
    append_lists(text, shape, next, item);
    return text;
}

std::string_view ObjectKeys::subject() const {
    for (const ObjectKeys* keys = this; keys; keys = keys->outer_)
        if (!keys->subject_.empty()) return keys->subject_;
    return "the puppet";
}

void ObjectKeys::refuse(std::string_view problem, ErrorCode code) const {
    throw Refusal{{code, formatted("{}: {}", subject(), problem)}};
}

void ObjectKeys::warn(const std::string& problem) const {
    if (reading_->warned_of.size() < most_warnings && reading_->warned_of.insert(problem).second)
        reading_->warn(formatted("{}: {}", subject(), problem));
}

void ObjectKeys::field(std::string_view name, Field value) {
    std::visit(
        [&](auto* target) {
            custom(
                name, [&](const Json& json) { FieldReader{*this, json}(*target); },
                [&] { return FieldWriter{*this, name}(*target); }, *target);
        },
        value);
}

void ObjectKeys::unread(std::string_view name, Field value) {
    std::visit(
        [&](auto* target) {
            custom(
                name, [&](const Json& json) { std::ignore = value_of(json); },
                [&] { return FieldWriter{*this, name}(*target); }, *target);
        },
        value);
}

void ObjectKeys::id(std::string_view name, Uuid& uuid, std::string_view guid_name) {
    const auto read = [&](const Json& json) {
        if (const Value value = value_of(json); value.text())
            uuid = uuid_for_guid(*reading_->source, *value.text());
        else
            FieldReader{*this, json}(uuid);
    };
    const auto write = [&] {
        return source_ && source_->guids.contains(uuid) ? quoted_json(source_->guids.at(uuid)) : std::to_string(uuid);
    };
    custom(!guid_name.empty() && !has(name) && has(guid_name) ? guid_name : name, read, write, uuid);
}

void ObjectKeys::group(std::string_view name, const std::function<void(Keys&)>& describe) {
    if (reading_)
        read_object(name, describe);
    else
        write_member(name, write_object(original(name), describe));
}

Json& ObjectKeys::member(std::string_view name) {
    // While it is being read, the document is this load's own.
    auto& object = const_cast<Json&>(*object_);
    const Json* found = object.find(name);
    return found ? const_cast<Json&>(*found) : reading_->source->json.add_absent(object, name);
}

void ObjectKeys::read_inside(Json& object, const Describe& describe) {
    ObjectKeys keys(*reading_, object);
    keys.outer_ = this;
    describe(keys);
}

void ObjectKeys::read_object(std::string_view name, const Describe& describe) {
    Json& json = member(name);
    if (!json.is_blank() && !json.is_object()) refuse(formatted("'{}' must be an object", name));
    read_inside(json, describe);
}

void ObjectKeys::read_each(std::string_view name, const Describe& describe, Holder holder) {
    Json& json = member(name);
    const bool is_empty = json.is_blank() || ((json.is_list() || json.is_object()) &&
                                              json.text.find_first_not_of(" \t\r\n", 1) == json.text.size() - 1);
    if (is_empty) return;
    if (json.is_list() != (holder == Holder::list) || json.children.empty() ||
        !std::ranges::all_of(json.children, &Json::is_object))
        refuse(formatted("'{}' must be {} of objects", name, holder == Holder::list ? "a list" : "an object"));
    for (Json& item : json.children) read_inside(item, describe);
}

Value ObjectKeys::value_of(const Json& json) const {
    if (json.text.size() > largest_value_text && !json.text.starts_with('"'))
        refuse(formatted("'{}' is over the limit of 1 MiB", json.key), ErrorCode::over_limit);
    Result<Value> value = parse_json(json.text);
    if (!value) refuse(formatted("in '{}', {}", json.key, value.error().message));
    return std::move(*value);
}

Numbers ObjectKeys::numbers_of(const Json& json) const {
    Result<Numbers> numbers = reading_->numbers.read(json);
    if (!numbers) refuse(formatted("'{}' {}", json.key, numbers.error().message));
    return std::move(*numbers);
}

std::vector<std::vector<float>> ObjectKeys::lists_of(const Json& json) const {
    Numbers numbers = numbers_of(json);
    const std::size_t count = numbers.lengths[0][0];
    if (count == 0) return {};
    if (numbers.lengths.size() != 2 || numbers.lengths[1].size() != count)
        refuse(formatted("'{}' must be a list of lists of numbers", json.key));
    if (count > limits::puppet_keys)
        refuse(formatted("'{}' is over the limit of {} lists", json.key, with_thousands(limits::puppet_keys)),
               ErrorCode::over_limit);
    replace_nans(json, numbers.values, 0);
    std::vector<std::vector<float>> lists;
    auto next = numbers.values.begin();
    for (const std::uint32_t length : numbers.lengths[1]) {
        lists.emplace_back(next, next + length);
        next += length;
    }
    return lists;
}

void ObjectKeys::replace_nans(const Json& json, std::span<float> values, float neutral) const {
    const auto is_nan = [](float value) { return std::isnan(value); };
    if (std::ranges::none_of(values, is_nan)) return;
    std::ranges::replace_if(values, is_nan, neutral);
    warn(formatted("'{}' has a NaN, which plays as a neutral value", json.key));
}

std::optional<std::size_t> ObjectKeys::index_of_word(const Json& json, std::span<const std::string_view> words) const {
    const Value value = value_of(json);
    std::string typed = value.text() ? *value.text() : "";
    std::erase(typed, '_');
    for (std::size_t i = 0; i < words.size(); ++i)
        if (!words[i].empty() && (equal_ignoring_case(typed, words[i]) || value == Value(i))) return i;
    warn(formatted("'{}' cannot be {}, so its default is used{}", json.key, json.text.substr(0, 80),
                   did_you_mean(typed.substr(0, 80), words)));
    return std::nullopt;
}

Written ObjectKeys::write_object(const Json* source, const Describe& describe) const {
    ObjectKeys keys(source_, source);
    keys.outer_ = this;
    describe(keys);
    return {source, keys.changed_text()};
}

void ObjectKeys::write_member(std::string_view name, Written written) {
    if (written.changed_text)
        changes_.emplace_back(name, std::move(*written.changed_text));
    else if (written.source != original(name))
        changes_.emplace_back(name, written.source->text);
}

void ObjectKeys::write_list(std::string_view name, const std::vector<Written>& items, Holder holder) {
    const auto is_as_read = [](const Written& item, const Json& json) {
        return item.source == &json && !item.changed_text && item.key == json.key;
    };
    if (const Json* json = original(name); json && std::ranges::equal(items, json->children, is_as_read)) return;
    std::string text = holder == Holder::list ? "[" : "{";
    for (const Written& item : items) {
        if (text.size() > 1) text += ',';
        if (holder == Holder::object) text += quoted_json(item.key) + ':';
        text += item.changed_text ? *item.changed_text : item.source->text;
    }
    changes_.emplace_back(name, std::move(text) + (holder == Holder::list ? ']' : '}'));
}

std::optional<std::string> ObjectKeys::changed_text() const {
    if (object_ && changes_.empty()) return std::nullopt;
    std::string text = "{";
    const auto append = [&](std::string_view name, std::string_view value) {
        if (text.size() > 1) text += ',';
        text.append(quoted_json(name)).append(":").append(value);
    };
    std::vector<bool> is_placed(changes_.size());
    if (object_ && !object_->is_list()) {
        for (const Json& json : object_->children) {
            const auto change =
                std::ranges::find(changes_, json.key, [](const auto& each) -> auto& { return each.first; });
            if (change == changes_.end()) {
                if (!json.text.empty()) append(json.key, json.text);
            } else if (const std::size_t index = change - changes_.begin(); !is_placed[index]) {
                append(change->first, change->second);
                is_placed[index] = true;
            }
        }
    }
    for (std::size_t i = 0; i < changes_.size(); ++i)
        if (!is_placed[i]) append(changes_[i].first, changes_[i].second);
    return std::move(text) + '}';
}

}  // namespace osier::puppet::format
