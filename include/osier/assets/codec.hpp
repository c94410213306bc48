#pragma once

#include <initializer_list>
#include <optional>

#include "osier/assets/assets.hpp"

namespace osier {

/// What turning a Value into a C++ value needs: assets, nodes, and somewhere for problems to go.
class Decoder {
public:
    explicit Decoder(Assets& assets) : assets_(assets) {}
    virtual ~Decoder() = default;

    [[nodiscard]] Assets& assets() const { return assets_; }
    /// A warning, unless overridden.
    virtual void complain(Position where, std::string message) {
        assets_.diagnostics().warn(where, std::move(message));
    }
    /// The node that a key or path names. If there is none, it complains and returns no node.
    virtual NodeId find_node(const Value& reference);

    /// Hears of each asset that is loaded, so that an override can keep it from being freed.
    virtual void keep(const std::shared_ptr<const void>& /*asset*/) {}

    /// Complains that `value` is not what was `expected`, and returns false.
    bool reject(const Value& value, std::string_view expected);

    std::string_view subject;  ///< The field being read, for messages.

private:
    Assets& assets_;
};

/// Specialised for each type that a field may have:
///
///     static std::string name();                         // For schemas.
///     static bool decode(const Value&, Decoder&, T&);    // On false it has complained, and left T alone.
///     static Value encode(const T&);                     // What `decode` reads back.
///     static void hash(Hasher&, const T&);               // Optional, where encoding is too slow.
///     static constexpr bool mixes = true;                // Optional, if it encodes as a number or a vector.
template <class T>
struct Codec;

template <class T>
bool decode(const Value& value, Decoder& decoder, T& output) {
    return Codec<T>::decode(value, decoder, output);
}

template <class T>
[[nodiscard]] Value encode(const T& input) {
    return Codec<T>::encode(input);
}

/// Declares a Codec whose members are defined in a source file.
#define OSIER_DECLARE_CODEC(Type, type_name)                                                          \
    template <>                                                                                       \
    struct Codec<Type> {                                                                              \
        static std::string name() { return type_name; }                                               \
        static bool decode(const Value& value, Decoder& decoder, std::type_identity_t<Type>& output); \
        static Value encode(const Type& input);                                                       \
    }

OSIER_DECLARE_CODEC(bool, "bool");
OSIER_DECLARE_CODEC(int, "int");
OSIER_DECLARE_CODEC(float, "float");
OSIER_DECLARE_CODEC(double, "double");
OSIER_DECLARE_CODEC(std::string, "string");
OSIER_DECLARE_CODEC(Vec2, "vec2");
OSIER_DECLARE_CODEC(Vec3, "vec3");
OSIER_DECLARE_CODEC(Vec4, "vec4");
OSIER_DECLARE_CODEC(Quat, "quat");
OSIER_DECLARE_CODEC(Color, "color");
OSIER_DECLARE_CODEC(BitMask, "bitmask");
OSIER_DECLARE_CODEC(NodeId, "node");
OSIER_DECLARE_CODEC(Value, "any");
OSIER_DECLARE_CODEC(Handle<Image>, "texture");
OSIER_DECLARE_CODEC(Handle<Mesh>, "mesh");
OSIER_DECLARE_CODEC(Handle<Material>, "material");
OSIER_DECLARE_CODEC(Handle<Skeleton>, "skeleton");
OSIER_DECLARE_CODEC(Handle<Clip>, "clip");

/// Null, an empty string, or the word `none` or `null`.
[[nodiscard]] bool means_none(const Value& value);

/// For the Codec of a Handle. What fails to load keeps its path, with the placeholder if there is one.
template <class T>
bool decode_asset(const Value& value, Decoder& decoder, Handle<T>& output, T (*placeholder)() = nullptr) {
    if (means_none(value)) {
        output = {};
        return true;
    }
    if (!value.text()) return decoder.reject(value, "a path");
    const auto loaded = decoder.assets().load<T>(*value.text());
    if (!loaded)
        decoder.complain(value.position, formatted("cannot load \"{}\": {}", *value.text(), loaded.error().text()));
    std::shared_ptr<const T> stand_in;
    if constexpr (!std::is_abstract_v<T>)
        if (!loaded && placeholder) stand_in = std::make_shared<const T>(placeholder());
    output = loaded ? *loaded : Handle<T>(std::move(stand_in), *value.text());
    decoder.keep(output.slot());
    return true;
}

/// A word for an enumerator. The first for each is the one that is written.
template <class E>
struct Word {
    std::string_view text;
    E value;
};

/// Equal but for case, spaces, `-` and `_`.
[[nodiscard]] bool same_word(std::string_view a, std::string_view b);

/// For an enum with a `words_of(E)` in its namespace that returns its Words.
template <class E>
    requires std::is_enum_v<E>
struct Codec<E> {
    static std::string name() {
        std::string words;
        for (const Word<E>& word : words_of(E{})) words += (words.empty() ? "" : "|") + std::string(word.text);
        return "enum(" + words + ")";
    }
    static bool decode(const Value& value, Decoder& decoder, E& output) {
        if (!value.text()) return decoder.reject(value, name());
        for (const Word<E>& word : words_of(E{})) {
            if (!same_word(word.text, *value.text())) continue;
            output = word.value;
            return true;
        }
        decoder.complain(value.position, formatted("'{}' is not in {}{}", *value.text(), name(),
                                                   did_you_mean(*value.text(), words_of(E{}), &Word<E>::text)));
        return false;
    }
    static Value encode(E input) {
        for (const Word<E>& word : words_of(E{}))
            if (word.value == input) return word.text;
        return {};
    }
};

/// A bad item takes the default, so that the others keep their indices.
template <class T>
struct ListCodec {
    static std::string name() { return Codec<T>::name() + "[]"; }
    static bool decode(const Value& value, Decoder& decoder, std::vector<T>& output) {
        const List* list = value.as<List>();
        if (!list) return decoder.reject(value, "a list");
        output.assign(list->size(), T{});
        for (std::size_t i = 0; i < list->size(); ++i) Codec<T>::decode((*list)[i], decoder, output[i]);
        return true;
    }
    static Value encode(const std::vector<T>& input) {
        List list;
        for (const T& item : input) list.push_back(Codec<T>::encode(item));
        return list;
    }
};

template <class T>
struct Codec<std::vector<T>> : ListCodec<T> {};

template <class T>
struct Codec<std::optional<T>> {
    static std::string name() { return Codec<T>::name(); }
    static bool decode(const Value& value, Decoder& decoder, std::optional<T>& output) {
        T read{};
        if (!value.is_null() && !Codec<T>::decode(value, decoder, read)) return false;
        output = value.is_null() ? std::nullopt : std::optional(read);
        return true;
    }
    static Value encode(const std::optional<T>& input) { return input ? Codec<T>::encode(*input) : Value{}; }
};

/// A map, or an empty list, which some languages cannot tell from one. Null for anything else.
[[nodiscard]] const Map* entries_of(const Value& value);

/// Reads the keys of an object, in snake_case or camelCase. When it goes, it complains of those that nobody read.
class Record {
public:
    using Spellings = std::initializer_list<std::string_view>;

    /// `what` is for messages: "a material".
    Record(const Value& object, Decoder& decoder, std::string_view what);
    Record(const Record&) = delete;
    Record& operator=(const Record&) = delete;
    ~Record();

    /// False, after a complaint, if the value is no object.
    explicit operator bool() const { return map_ != nullptr; }

    /// The last value under any of the spellings, or null.
    const Value* find(Spellings spellings);

    /// Whether the key was there with a good value.
    template <class T>
    bool read(Spellings spellings, T& output) {
        const Value* value = find(spellings);
        return value && decode(*value, decoder_, output);
    }

    /// `rotation`, and `rotation_deg`, which wins.
    bool read_rotation(Quat& output);

private:
    const Map* map_;
    Decoder& decoder_;
    std::string_view what_, outer_subject_;
    std::vector<bool> read_;
    std::vector<std::string_view> known_;
};

/// From a `.pmat` file's object, or one written in a scene.
[[nodiscard]] Material decode_material(const Value& object, Decoder& decoder);

}  // namespace osier
