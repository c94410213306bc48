#pragma once

#include "osier/osier.h"
#include "osier/script/call_table.hpp"

// The engine's side of osier.h.
namespace osier::abi {

[[nodiscard]] const OsierApi& table();

/// Values as the C interface has them, and what they point to.
class Exported {
public:
    /// `values` must outlive it. `caller` holds the objects among them.
    std::span<const OsierValue> assign(std::span<const Value> values, OsierCaller& caller);

private:
    void put(std::size_t index, const Value& value, OsierCaller& caller);

    std::vector<OsierValue> slots_;
    std::size_t used_ = 0;
};

/// What the callers in one world share.
struct Context {
    explicit Context(World& world);

    CallTable calls;
    std::vector<const ApiFunction*> functions;  ///< By id.
    const ApiFunction *get, *set;
    Value description;
    Exported exported_description;
    const OsierValue* described = nullptr;
};

}  // namespace osier::abi

/// Must be owned by a shared_ptr.
struct OsierCaller : osier::Caller, std::enable_shared_from_this<OsierCaller> {
    using Value = osier::Value;

    explicit OsierCaller(std::shared_ptr<osier::abi::Context> in) : context(std::move(in)) {}

    /// Fails for what nests too deep or is of no known kind.
    osier::Result<Value> import(const OsierValue& value);
    /// Keeps the value until the next, and returns whether it was one and not an error.
    bool give(osier::Result<Value> value, OsierValue* result);
    /// Returns the id by which it is held.
    std::uint64_t hold(const Value& value);
    void release(std::uint64_t id);

    virtual Value call_back(std::uint64_t token, std::span<const Value> arguments) = 0;
    virtual void drop(std::uint64_t token) = 0;
    virtual void fail(const OsierFault& fault) = 0;
    virtual osier::Result<std::string_view> read(const std::string& path);

    std::shared_ptr<osier::abi::Context> context;
    bool has_failed = false;  ///< Its calls then do nothing.

private:
    struct Held {
        Value value;
        std::size_t count = 0;
    };
    class Importer;

    std::unordered_map<std::uint64_t, Held> held_;
    std::unordered_map<const void*, std::uint64_t> held_ids_;  ///< So that an object keeps one id while it is held.
    std::uint64_t holds_made_ = 0;
    Value result_;
    osier::abi::Exported exported_;
};
