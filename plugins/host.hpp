#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "osier/core/limits.hpp"
#include "osier/osier.h"

// What the plug-ins of script languages share.
namespace osier::host {

inline constexpr int deepest_value = limits::value_depth;

inline std::string_view text_of(const OsierValue& value) { return {value.string, value.size}; }
inline OsierValue text_value(std::string_view text) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its size goes with it.
    return {.kind = OSIER_STRING, .size = static_cast<std::uint32_t>(text.size()), .string = text.data()};
}

/// A map's keys and values are in turn.
inline std::span<const OsierValue> items_of(const OsierValue& value) {
    return {value.items, std::size_t{value.size} * (value.kind == OSIER_MAP ? 2 : 1)};
}

/// Nil if the map has no such key.
inline OsierValue member_of(const OsierValue& map, std::string_view key) {
    const std::span<const OsierValue> items = items_of(map);
    for (std::size_t at = 0; at < items.size(); at += 2)
        if (items[at].kind == OSIER_STRING && text_of(items[at]) == key) return items[at + 1];
    return {};
}

/// Of a function that `forwards` a script's results: nil for none, and one without its list.
inline OsierValue alone(const OsierValue& results) {
    if (results.kind != OSIER_LIST || results.size > 1) return results;
    return results.size == 1 ? results.items[0] : OsierValue{};
}

/// Owns what values point to, on their way into the engine.
class Arena {
public:
    OsierValue text(std::string_view bytes) { return text_value(texts_.emplace_back(bytes)); }
    /// A list, or a map of half as many pairs.
    OsierValue hold(OsierKind kind, std::vector<OsierValue> items) {
        const auto size = static_cast<std::uint32_t>(kind == OSIER_MAP ? items.size() / 2 : items.size());
        return {.kind = kind, .size = size, .items = lists_.emplace_back(std::move(items)).data()};
    }

private:
    std::list<std::string> texts_;
    std::vector<std::vector<OsierValue>> lists_;
};

/// What `OsierHost::open` and its kin are, for a host written as classes:
///
///     Host(const OsierSetup&);  bool is_open();  std::unique_ptr<Program> compile(const OsierSource&);
///     Script(Host&, Program&, OsierCaller*);  std::uint32_t load();  and `run`, `call`, `invoke` and `drop`.
template <class Host, class Program, class Script>
inline constexpr OsierHost table_of{
    .version = OSIER_ABI_VERSION,
    .open = [](const OsierSetup* setup) -> void* {
        auto host = std::make_unique<Host>(*setup);
        return host->is_open() ? host.release() : nullptr;
    },
    .close = [](void* host) { delete static_cast<Host*>(host); },
    .compile = [](void* host, const OsierSource* source) -> void* {
        return static_cast<Host*>(host)->compile(*source).release();
    },
    .forget = [](void*, void* program) { delete static_cast<Program*>(program); },
    .load =
        [](void* host, void* program, OsierCaller* caller, void** script) {
            *script = new Script(*static_cast<Host*>(host), *static_cast<Program*>(program), caller);
            return static_cast<Script*>(*script)->load();
        },
    .unload = [](void* script) { delete static_cast<Script*>(script); },
    .run = [](void* script, std::uint32_t hook, double dt) { static_cast<Script*>(script)->run(hook, dt); },
    .call = [](void* script, const char* name, const OsierValue* arguments, std::size_t count,
               OsierValue* result) { return static_cast<Script*>(script)->call(name, {arguments, count}, *result); },
    .invoke = [](void* script, std::uint64_t token, const OsierValue* arguments, std::size_t count,
                 OsierValue* result) { static_cast<Script*>(script)->invoke(token, {arguments, count}, result); },
    .drop =
        [](void* script, const std::uint64_t* tokens, std::size_t count) {
            for (const std::uint64_t token : std::span(tokens, count)) static_cast<Script*>(script)->drop(token);
        }};

inline bool takes_dt(std::uint32_t hook) { return hook >= OSIER_FIXED_UPDATE && hook <= OSIER_LATE_UPDATE; }

}  // namespace osier::host
