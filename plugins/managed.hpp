#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

#include "host.hpp"

// What the plug-ins of C# and Java share. Each only starts its runtime: the rest of its host is written in its own
// language, and is compiled with its SDK into the `support` folder.
namespace osier::host::managed {

/// What that code fills in. They are as in OsierHost, and none lets an exception out.
struct Entries {
    std::uint32_t (*load)(const OsierApi* api, const char* built, OsierCaller* caller, void** script);
    decltype(OsierHost::unload) unload;
    decltype(OsierHost::run) run;
    decltype(OsierHost::call) call;
    decltype(OsierHost::invoke) invoke;
    decltype(OsierHost::drop) drop;
};

/// Starts the runtime of `toolchain`, unless it is running, and loads `support` into it.
using Start = std::expected<Entries, std::string> (*)(const std::filesystem::path& toolchain,
                                                      const std::filesystem::path& support);

struct Program {
    const char* built;
};

template <Start start>
struct Host {
    explicit Host(const OsierSetup& setup) : api(setup.api) {
        // A runtime cannot be stopped, so later worlds with the same SDK find it loaded and warm.
        static std::mutex mutex;
        static std::map<std::string, std::expected<Entries, std::string>> started;
        const std::scoped_lock lock(mutex);
        auto known = started.find(setup.support);
        if (known == started.end()) known = started.emplace(setup.support, start(setup.toolchain, setup.support)).first;
        if (const auto& outcome = known->second) {
            entries = *outcome;
        } else {
            const OsierFault fault{outcome.error().c_str()};
            api->fail(setup.caller, &fault);
        }
    }

    [[nodiscard]] bool is_open() const { return entries.load != nullptr; }
    static std::unique_ptr<Program> compile(const OsierSource& source) {
        return std::make_unique<Program>(source.built);
    }

    const OsierApi* api;
    Entries entries{};
};

template <Start start>
class Script {
public:
    Script(Host<start>& host, Program& program, OsierCaller* caller)
        : host_(host), program_(program), caller_(caller) {}
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() {
        if (handle_) host_.entries.unload(handle_);
    }

    std::uint32_t load() { return host_.entries.load(host_.api, program_.built, caller_, &handle_); }
    void run(std::uint32_t hook, double dt) { host_.entries.run(handle_, hook, dt); }
    bool call(const char* name, std::span<const OsierValue> arguments, OsierValue& result) {
        return host_.entries.call(handle_, name, arguments.data(), arguments.size(), &result);
    }
    void invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result) {
        host_.entries.invoke(handle_, token, arguments.data(), arguments.size(), result);
    }
    void drop(std::uint64_t token) { host_.entries.drop(handle_, &token, 1); }

private:
    Host<start>& host_;
    Program& program_;
    OsierCaller* caller_;
    void* handle_ = nullptr;
};

template <Start start>
inline constexpr const OsierHost& table_of = host::table_of<Host<start>, Program, Script<start>>;

}  // namespace osier::host::managed
