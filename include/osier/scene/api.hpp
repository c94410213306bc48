#pragma once

#include "osier/scene/accessor.hpp"
#include "osier/scene/api_types.hpp"

namespace osier {

template <>
struct Codec<Connection> : IdCodec<Connection> {
    static constexpr const char* name = "Connection";
};

class Call;

/// The script, or other code, that makes a call.
class Caller {
public:
    explicit Caller(Owner of = {}) : owner(of) {}
    virtual ~Caller() = default;

    /// Of the line that is calling, for problems that show later.
    [[nodiscard]] virtual Position position() const { return {}; }

    Owner owner;
};

struct ApiParameter {
    std::string name;
    ApiType type;
    Value fallback;  ///< For when it is left out.
};

/// What a canonical path stands for, as the receiver of a call: `game.scene.…`, `game.rustic`, `game.rustic.files.…`.
enum class Receiver : std::uint8_t { node, engine, file };

/// A function that scripts can call, with its C++ types erased.
struct ApiFunction {
    std::string module, name, doc;
    std::vector<ApiParameter> parameters;  ///< If the first is `self`, it is a method of the class `module`.
    ApiType result;
    std::string same_as;         ///< The function that this is another name for.
    bool may_omit_node = false;  ///< The first argument can be left out, and not only be nil.
    std::vector<std::pair<Receiver, std::string>> canonical_names;  ///< Beside the one made of its module and name.

    std::function<Result<Value>(Call&)> invoke;
    /// A shortcut for a method of nodes, when its other arguments are three finite floats. If it returns false, it
    /// did nothing, and `invoke` will say why.
    bool (*quick)(World&, NodeId, Vec3) = nullptr;

    [[nodiscard]] std::string full_name() const { return module.empty() ? name : module + '.' + name; }
    [[nodiscard]] bool is_method() const { return !parameters.empty() && parameters[0].name == "self"; }
    /// An error's message starts with the function's name, and names the parameter at fault.
    Result<Value> call(World& world, const Caller& caller, std::span<const Value> arguments) const;
};

/// One call under way. A function that needs it takes `Call&` as its first parameter.
class Call final : public StrictDecoder {
public:
    Call(World& in, const Caller& by, const ApiFunction& function, std::span<const Value> arguments)
        : StrictDecoder(in), world(in), caller(by), function_(function), arguments_(arguments) {}

    template <class T>
    bool read(std::size_t index, T& output) {
        if constexpr (std::is_same_v<T, NodeId> || std::is_same_v<T, Target>)
            return read_node(index, output);
        else if constexpr (std::is_same_v<T, std::optional<NodeId>>)
            return argument(index).is_null() || read_node(index, output.emplace());
        else if constexpr (detail::is_a<T, Spread>)
            return decode(rest(index), *this, output) && result;
        else
            return decode(argument(index), *this, output) && result;
    }

    void complain(Position where, std::string message) override;
    NodeId find_node(const Value& reference) override;

    World& world;
    const Caller& caller;
    NodeId first_node;  ///< Among the arguments read so far.

private:
    const Value& argument(std::size_t index);
    Value rest(std::size_t index);
    bool read_node(std::size_t index, NodeId& output);

    const ApiFunction& function_;
    std::span<const Value> arguments_;
    std::string_view parameter_;  ///< The one being read.
};

namespace detail {

template <class R>
struct Returned {
    using Type = R;
};
template <class R>
struct Returned<Result<R>> : Returned<R> {};

template <class Signature>
struct Binder;

template <class R, class F, class... Parameters>
struct Binder<R (F::*)(Parameters...) const> : Binder<R(Parameters...)> {};
template <class R, class... Parameters>
struct Binder<R (*)(Parameters...)> : Binder<R(Parameters...)> {};
template <class R, class... Parameters>
struct Binder<R(Call&, Parameters...)> : Binder<R(Parameters...)> {};

template <class R, class... Parameters>
struct Binder<R(Parameters...)> {
    using Plain = typename Returned<R>::Type;

    static std::vector<ApiType> types() {
        if constexpr (std::is_void_v<Plain>)
            return {api_type<std::remove_cvref_t<Parameters>>()..., {ApiType::Kind::nothing}};
        else
            return {api_type<std::remove_cvref_t<Parameters>>()..., api_type<Plain>()};
    }

    static Result<Value> invoke(const auto& function, Call& call) {
        return invoke_with(function, call, std::remove_cvref_t<Parameters>{}...);
    }

    static Result<Value> invoke_with(const auto& function, Call& call, std::remove_cvref_t<Parameters>... values) {
        [[maybe_unused]] std::size_t index = 0;
        if (!(call.read(index++, values) && ...)) return fail(call.result);
        const auto run = [&] {
            if constexpr (std::is_invocable_v<decltype(function), Parameters...>)
                return function(std::move(values)...);
            else
                return function(call, std::move(values)...);
        };
        if constexpr (std::is_void_v<R>) {
            return run(), Value{};
        } else if constexpr (std::is_same_v<R, Plain>) {
            return encode(run());
        } else {
            const R returned = run();
            if (!returned) return fail(returned);
            if constexpr (std::is_void_v<Plain>)
                return Value{};
            else
                return encode(*returned);
        }
    }
};

template <class F>
struct BinderOf : Binder<F> {};
template <class F>
    requires std::is_class_v<F>
struct BinderOf<F> : Binder<decltype(&F::operator())> {};

}  // namespace detail

class Api;

/// A group of functions, which is also a class if any of them is a method.
class ApiModule {
public:
    explicit ApiModule(Api& api) : api_(&api) {}

    /// `signature` names the function and its parameters, and gives defaults: `move(node, position, timing = 0)`.
    /// The types come from `function`, which returns nothing, a value or a Result. A `std::optional` may be left out.
    template <class F>
    ApiModule& add(std::string_view signature, std::string_view function_doc, const F& function) {
        using Binder = detail::BinderOf<std::decay_t<F>>;
        return add_erased(signature, std::string(function_doc), Binder::types(),
                          [held = function](Call& call) { return Binder::invoke(held, call); });
    }
    /// Adds another name for a function, given in full, or for the one added last.
    ApiModule& alias(std::string function_name, std::string_view original = {});

    // These are about the function added last.
    ApiModule& canonical(Receiver receiver, std::string spelling = {});
    [[nodiscard]] ApiFunction& last() const { return *functions.back(); }

    std::string name, doc;  ///< A name with dots is nested, and the empty one holds the global functions.
    std::vector<std::string> other_names;
    Map constants;
    std::vector<ApiFunction*> functions;

private:
    /// The last of `types` is the result's.
    ApiModule& add_erased(std::string_view signature, std::string function_doc, std::vector<ApiType> types,
                          std::function<Result<Value>(Call&)> invoke);

    Api* api_;
};

/// Every function that scripts can call. The module that owns one declares it once, and every language gets it.
class Api {
public:
    /// Made if need be.
    ApiModule& module(std::string_view name, std::string_view doc = {});

    [[nodiscard]] const std::deque<ApiModule>& modules() const { return modules_; }
    /// A function's index here is its id.
    [[nodiscard]] const std::deque<ApiFunction>& functions() const { return functions_; }
    /// By its full name, such as "Tween.move"; else null.
    [[nodiscard]] const ApiFunction* find(std::string_view name) const;

    /// Says that files with this extension, in lower case with its dot, run as scripts.
    void add_language(std::string extension) { languages_.push_back(std::move(extension)); }
    [[nodiscard]] bool runs(std::string_view extension) const { return std::ranges::contains(languages_, extension); }

private:
    friend class ApiModule;

    std::deque<ApiModule> modules_;
    std::deque<ApiFunction> functions_;
    std::vector<std::string> languages_;
};

}  // namespace osier
