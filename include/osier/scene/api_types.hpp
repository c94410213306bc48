#pragma once

#include "osier/assets/codec.hpp"

// The types that API functions take and return, beyond those that fields have.
namespace osier {

/// A type as every script language sees it. Bindings and stubs are made from these.
struct ApiType {
    enum class Kind : std::uint8_t {
        nothing,
        any,
        boolean,
        integer,
        number,
        string,
        shown,  ///< Anything, which the language turns into text in its own way.
        bytes,
        vector2,
        vector3,
        quaternion,
        color,
        node,      ///< Its id or path will do.
        word,      ///< One of `words`.
        list,      ///< Of `parts[0]`.
        map,       ///< Of `parts[0]`, by string.
        record,    ///< Its members are named by `words` and typed by `parts`.
        callback,  ///< So are its parameters.
        object,    ///< Of the class `name`.
        either,    ///< One of `parts`.
    };

    Kind kind = Kind::any;
    std::string name;  ///< Of a record, a class or a set of words.
    std::vector<ApiType> parts;
    std::vector<std::string> words;
    bool is_optional = false;
    bool is_spread = false;  ///< Any number of them, in the languages that can.
};

namespace detail {
template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Parts, template <class...> class Template>
inline constexpr bool is_a<Template<Parts...>, Template> = true;
}  // namespace detail

/// A Codec may say with `static ApiType api_type()`, and an enum with a `name_of_words(E)` beside its `words_of`.
template <class T>
[[nodiscard]] ApiType api_type() {
    using enum ApiType::Kind;
    if constexpr (requires { Codec<T>::api_type(); }) {
        return Codec<T>::api_type();
    } else if constexpr (detail::is_a<T, std::optional>) {
        ApiType type = api_type<typename T::value_type>();
        type.is_optional = true;
        return type;
    } else if constexpr (detail::is_a<T, std::vector>) {
        return {list, {}, {api_type<typename T::value_type>()}};
    } else if constexpr (std::is_enum_v<T>) {
        ApiType type{word};
        if constexpr (requires { name_of_words(T{}); }) type.name = name_of_words(T{});
        for (const auto& known : words_of(T{})) type.words.emplace_back(known.text);
        return type;
    } else {
        return {std::is_same_v<T, bool>          ? boolean
                : std::is_integral_v<T>          ? integer
                : std::is_floating_point_v<T>    ? number
                : std::is_same_v<T, std::string> ? string
                : std::is_same_v<T, Vec2>        ? vector2
                : std::is_same_v<T, Vec3>        ? vector3
                : std::is_same_v<T, Quat>        ? quaternion
                : std::is_same_v<T, Color>       ? color
                : std::is_same_v<T, NodeId>      ? node
                                                 : any};
    }
}

/// Declares the Codec of a type that only the API uses. Its members are defined in a source file.
#define OSIER_DECLARE_API_CODEC(Type)                                                                 \
    template <>                                                                                       \
    struct Codec<Type> {                                                                              \
        static ApiType api_type();                                                                    \
        static bool decode(const Value& value, Decoder& decoder, std::type_identity_t<Type>& output); \
        static Value encode(const Type& input);                                                       \
    }

/// A live node, which is the caller's own if it is left out.
struct Target : NodeId {};
/// A node that is returned as its entity id.
struct EntityId : NodeId {};

struct NonNegative {
    double value = 0;
};
struct Positive {
    double value = 1;
};

/// A quaternion that isn't zero, scaled to length 1.
struct Rotation : Quat {};

/// Of two or three numbers. What is computed from one has as many.
struct Vector {
    Vec3 xyz;
    bool is_2d = false;

    [[nodiscard]] Vector with(Vec3 other) const { return {other, is_2d}; }
};

/// A number, vector, quaternion or colour. Four plain numbers are a quaternion.
struct Mixable {
    Value value;
};

struct Bytes {
    std::string data;
};
struct Shown {
    std::string text;
};

/// As the last parameter, all the other arguments. As a result, several results.
template <class T>
struct Spread {
    std::vector<T> items;
};

/// A callback that is given one value.
struct ValueCallback : Callback {};
/// A callback that is given an event's arguments.
struct Listener : Callback {};

OSIER_DECLARE_API_CODEC(std::int64_t);
OSIER_DECLARE_API_CODEC(Target);
OSIER_DECLARE_API_CODEC(EntityId);
OSIER_DECLARE_API_CODEC(NonNegative);
OSIER_DECLARE_API_CODEC(Positive);
OSIER_DECLARE_API_CODEC(Rotation);
OSIER_DECLARE_API_CODEC(Vector);
OSIER_DECLARE_API_CODEC(Mixable);
OSIER_DECLARE_API_CODEC(Bytes);
OSIER_DECLARE_API_CODEC(Shown);
OSIER_DECLARE_API_CODEC(Map);
OSIER_DECLARE_API_CODEC(Callback);
OSIER_DECLARE_API_CODEC(ValueCallback);
OSIER_DECLARE_API_CODEC(Listener);

template <class T>
struct Codec<Spread<T>> {
    static ApiType api_type() {
        ApiType type = osier::api_type<T>();
        type.is_spread = true;
        return type;
    }
    static bool decode(const Value& value, Decoder& decoder, Spread<T>& output) {
        return osier::decode(value, decoder, output.items);
    }
    static Value encode(const Spread<T>& input) { return osier::encode(input.items); }
};

/// Null, after a complaint, unless the value is an Object of that class.
[[nodiscard]] const Object* object_of(const Value& value, Decoder& decoder, std::string_view kind);

/// The base of the Codec of an id that scripts hold as an object. That Codec gives the `name` of its class.
template <class Id>
struct IdCodec {
    static ApiType api_type() { return {ApiType::Kind::object, Codec<Id>::name}; }
    static bool decode(const Value& value, Decoder& decoder, Id& output) {
        const Object* object = object_of(value, decoder, Codec<Id>::name);
        if (object) output = static_cast<Id>(object->id);
        return object != nullptr;
    }
    static Value encode(Id input) { return Object{Codec<Id>::name, std::to_underlying(input)}; }
};

/// An object that lives as long as scripts hold it. T has an `api_class`.
template <class T>
struct Codec<std::shared_ptr<T>> {
    static ApiType api_type() { return {ApiType::Kind::object, T::api_class}; }
    static bool decode(const Value& value, Decoder& decoder, std::shared_ptr<T>& output) {
        const Object* object = object_of(value, decoder, T::api_class);
        if (object) output = std::static_pointer_cast<T>(object->data);
        return object != nullptr;
    }
    static Value encode(const std::shared_ptr<T>& input) { return Object{T::api_class, 0, input}; }
};

/// The members of a record, with their C++ types erased.
class RecordInfo {
public:
    [[nodiscard]] const ApiType& type() const { return type_; }
    bool decode(const Value& value, Decoder& decoder, void* output) const;
    [[nodiscard]] Value encode(const void* input) const;

protected:
    struct Member {
        std::function<bool(const Value&, Decoder&, void*)> decode;
        std::function<Value(const void*)> encode;
    };

    ApiType type_{ApiType::Kind::record};
    std::vector<Member> members_;
};

/// What a `describe(RecordType<T>&)` fills in, to make a struct a record of the API.
template <class T>
class RecordType : public RecordInfo {
public:
    static const RecordType& get() {
        static const RecordType record = [] {
            RecordType described;
            describe(described);
            return described;
        }();
        return record;
    }

    RecordType& named(std::string name) {
        type_.name = std::move(name);
        return *this;
    }

    /// A name that ends with `?` may be left out, and then keeps the struct's default.
    template <class V, class Base>
    RecordType& member(std::string_view name, V Base::* pointer) {
        type_.parts.push_back(api_type<V>());
        type_.parts.back().is_optional = name.ends_with('?');
        type_.words.emplace_back(name.substr(0, name.find('?')));
        members_.emplace_back(
            [pointer](const Value& value, Decoder& decoder, void* output) {
                return osier::decode(value, decoder, static_cast<T*>(output)->*pointer);
            },
            [pointer](const void* input) { return osier::encode(static_cast<const T*>(input)->*pointer); });
        return *this;
    }
};

template <class T>
    requires std::is_class_v<T> && requires(RecordType<T>& record) { describe(record); }
struct Codec<T> {
    static ApiType api_type() { return RecordType<T>::get().type(); }
    static bool decode(const Value& value, Decoder& decoder, T& output) {
        return RecordType<T>::get().decode(value, decoder, &output);
    }
    static Value encode(const T& input) { return RecordType<T>::get().encode(&input); }
};

void describe(RecordType<Transform3D>& record);

}  // namespace osier
