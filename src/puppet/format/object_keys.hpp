#pragma once

#include <set>

#include "osier/core/hash.hpp"
#include "osier/puppet/factory.hpp"
#include "puppet/format/source.hpp"

namespace osier::puppet::format {

/// The state of one load.
struct Reading {
    std::shared_ptr<Source> source;
    std::shared_ptr<const NodeFactory> factory;
    std::function<void(std::string)> warn;
    bool is_bare_json = false;

    NumberReader numbers;
    std::set<std::string> warned_of;
    std::vector<std::string> texture_paths;  ///< Of bare JSON, by slot.
    StringMap<std::uint32_t> texture_slots;  ///< By path.
    bool has_blend_modes = false;
};

/// An object as it is to be saved.
struct Written {
    const Json* source = nullptr;
    std::optional<std::string> changed_text;
    std::string key;  ///< If it goes in an object, and not a list.
};

/// How a file spells an enumerator. Format 0.9 may write its place in the table instead.
template <class Enum>
struct Word {
    std::string_view text;
    Enum value;
};

[[nodiscard]] std::string quoted_json(std::string_view text);
/// Lists nested to a shape, from the text of each innermost item.
[[nodiscard]] std::string nested_lists(std::span<const std::size_t> shape,
                                       const std::function<std::string(std::size_t)>& item);

/// Reads or writes one JSON object, by the same declarations. Reading notes a fingerprint of what each key gave.
/// Writing replaces only the keys whose fingerprint has changed, so that spellings, nulls, gaps and unknown keys stay.
class ObjectKeys final : public Keys {
public:
    using Describe = std::function<void(ObjectKeys&)>;
    /// What a set of objects is in.
    enum class Holder : std::uint8_t { list, object };
    /// How a Word is written.
    enum class Spelling : std::uint8_t { word, place };

    ObjectKeys(Reading& reading, Json& object) : reading_(&reading), object_(&object) {}
    /// Both are null for what was made in code.
    ObjectKeys(const Source* source, const Json* object) : source_(source), object_(object) {}

    /// Null while writing.
    [[nodiscard]] Reading* reading() const { return reading_; }
    [[nodiscard]] const Json* object() const { return object_; }
    /// Whether the object that was read has this key, and not as null.
    [[nodiscard]] bool has(std::string_view name) const { return object_ && object_->has(name); }

    /// Names what the object is, for messages about it and the objects inside it.
    void set_subject(std::string subject) { subject_ = std::move(subject); }
    [[nodiscard]] std::string_view subject() const;
    [[noreturn]] void refuse(std::string_view problem, ErrorCode code = ErrorCode::bad_file) const;
    /// Only the first subject with each problem is reported.
    void warn(const std::string& problem) const;

    /// A key in any form. `read` takes its Json unless that is blank, `write` returns its text, and `state` is all
    /// that the text depends on.
    void custom(std::string_view name, const auto& read, const auto& write, const auto&... state) {
        if (reading_) {
            Json& json = member(name);
            if (!json.is_blank()) read(std::as_const(json));
            json.fingerprint = fingerprint_of(state...);
        } else if (const Json* json = original(name); !json || json->fingerprint != fingerprint_of(state...)) {
            changes_.emplace_back(name, write());
        }
    }

    /// A key that is written, but has no effect when it is read.
    void unread(std::string_view name, Field value);
    /// A UUID, or a GUID of format 0.9, which may be under another key.
    void id(std::string_view name, Uuid& uuid, std::string_view guid_name = {});
    /// Letter case and underscores don't count. An unknown word leaves `value` as it is, with a warning.
    template <class Enum, std::size_t count>
    void word(std::string_view name, Enum& value, const std::array<Word<Enum>, count>& words,
              Spelling spelling = Spelling::word) {
        const auto read = [&](const Json& json) {
            std::array<std::string_view, count> texts;
            std::ranges::transform(words, texts.begin(), &Word<Enum>::text);
            if (const auto index = index_of_word(json, texts)) value = words[*index].value;
        };
        const auto write = [&] {
            const auto found = std::ranges::find(words, value, &Word<Enum>::value);
            return spelling == Spelling::word ? quoted_json(found->text) : std::to_string(found - words.begin());
        };
        custom(name, read, write, value);
    }
    void group(std::string_view name, const std::function<void(Keys&)>& describe) override;
    /// A list of objects, each with an `as_read`. Reading appends to `items`.
    template <class T>
    void list(std::string_view name, std::vector<T>& items, const auto& describe) {
        if (reading_)
            read_each(name, [&](ObjectKeys& keys) { describe(keys, keys.append_to(items)); });
        else
            write_list(name, write_each(std::span(items), describe));
    }

    // For reading.
    void read_object(std::string_view name, const Describe& describe);
    void read_each(std::string_view name, const Describe& describe, Holder holder = Holder::list);
    [[nodiscard]] AsRead as_read() const { return {reading_->source, object_}; }
    template <class T>
    T& append_to(std::vector<T>& items) const {
        items.emplace_back().as_read = as_read();
        return items.back();
    }
    /// For a value that is small.
    [[nodiscard]] Value value_of(const Json& json) const;
    [[nodiscard]] Numbers numbers_of(const Json& json) const;
    /// For a list of lists of numbers, which may differ in length.
    [[nodiscard]] std::vector<std::vector<float>> lists_of(const Json& json) const;
    void replace_nans(const Json& json, std::span<float> values, float neutral) const;
    template <std::integral T>
    [[nodiscard]] T whole(const Json& json, double number) const {
        constexpr double lowest = std::numeric_limits<T>::min(), highest = std::numeric_limits<T>::max();
        if (!(number >= lowest && number <= highest) || number != std::floor(number))
            refuse(formatted("'{}' has {}, and needs a whole number from {} to {}", json.key, number, lowest, highest));
        return static_cast<T>(number);
    }

    // For writing.
    [[nodiscard]] Written write_object(const Json* source, const Describe& describe) const;
    template <class T>
    [[nodiscard]] std::vector<Written> write_each(std::span<T> items, const auto& describe) const {
        std::vector<Written> written;
        for (T& item : items)
            written.push_back(write_object(item.as_read.get(), [&](ObjectKeys& keys) { describe(keys, item); }));
        return written;
    }
    void write_member(std::string_view name, Written written);
    void write_list(std::string_view name, const std::vector<Written>& items, Holder holder = Holder::list);
    /// Nothing if it is as it was read.
    [[nodiscard]] std::optional<std::string> changed_text() const;

private:
    template <class T>
    static void add_to(Hasher& hasher, const T& state) {
        if constexpr (!std::ranges::range<T>) {
            hasher.add(state);
        } else {
            hasher.add(state.size());
            if constexpr (std::is_trivially_copyable_v<std::ranges::range_value_t<T>>)
                hasher.add_bytes(std::as_bytes(std::span(state)));
            else
                for (const auto& part : state) add_to(hasher, part);
        }
    }
    static std::uint64_t fingerprint_of(const auto&... state) {
        Hasher hasher;
        (add_to(hasher, state), ...);
        return hasher.digest();
    }

    void field(std::string_view name, Field value) override;
    /// It is added, with no text, if it is absent.
    Json& member(std::string_view name);
    [[nodiscard]] const Json* original(std::string_view name) const { return object_ ? object_->find(name) : nullptr; }
    void read_inside(Json& object, const Describe& describe);
    [[nodiscard]] std::optional<std::size_t> index_of_word(const Json& json,
                                                           std::span<const std::string_view> words) const;

    Reading* reading_ = nullptr;
    const Source* source_ = nullptr;
    const Json* object_;
    const ObjectKeys* outer_ = nullptr;
    std::string subject_;
    std::vector<std::pair<std::string, std::string>> changes_;  ///< Keys, and their new text.
};

}  // namespace osier::puppet::format
