#include <dlfcn.h>

#include <cstring>
#include <format>

#include "managed.hpp"

namespace osier::host::csharp {
namespace {

namespace fs = std::filesystem;

// hostfxr's interface. Its header comes only with the SDK, which a built game does not have.
struct Parameters {
    std::size_t size = sizeof(Parameters);
    const char* host_path = nullptr;
    const char* dotnet_root = nullptr;
};
using ErrorWriter = void (*)(const char* message);
using SetErrorWriter = ErrorWriter(ErrorWriter writer);
using Initialize = int(const char* runtime_config, const Parameters* parameters, void** context);
using GetDelegate = int(void* context, int kind, void** delegate);
using Close = int(void* context);
using LoadMethod = int (*)(const char* assembly, const char* type, const char* method, std::intptr_t delegate_type,
                           void* reserved, void** function);
constexpr int load_method_kind = 5;
constexpr std::intptr_t unmanaged_callers_only = -1;

/// What hostfxr would have written to the standard error.
thread_local std::string complaints;

fs::path newest_hostfxr(const fs::path& root) {
    std::error_code ignored;
    fs::path newest;
    for (const fs::path& version : fs::directory_iterator(root / "host/fxr", ignored))
        if (strverscmp(version.c_str(), newest.c_str()) > 0) newest = version;
    return newest / "libhostfxr.so";
}

template <class Function>
Function* find(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
}

std::expected<managed::Entries, std::string> start(const fs::path& dotnet, const fs::path& support) {
    const fs::path root = dotnet.parent_path();
    void* hostfxr = dlopen(newest_hostfxr(root).c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (!hostfxr) return std::unexpected(std::format("{} has no .NET runtime: {}", root.string(), dlerror()));
    const auto set_error_writer = find<SetErrorWriter>(hostfxr, "hostfxr_set_error_writer");
    const auto initialize = find<Initialize>(hostfxr, "hostfxr_initialize_for_runtime_config");
    const auto get_delegate = find<GetDelegate>(hostfxr, "hostfxr_get_runtime_delegate");
    const auto close = find<Close>(hostfxr, "hostfxr_close");
    if (!set_error_writer || !initialize || !get_delegate || !close)
        return std::unexpected(std::format("the .NET in {} is too old; install .NET 10 or later", root.string()));

    complaints.clear();
    const ErrorWriter usual = set_error_writer([](const char* line) { complaints.append("\n").append(line); });
    const Parameters parameters{.host_path = dotnet.c_str(), .dotnet_root = root.c_str()};
    void *context = nullptr, *load_method = nullptr, *fill = nullptr;
    int status = initialize((support / "Osier.runtimeconfig.json").c_str(), &parameters, &context);
    if (status >= 0) status = get_delegate(context, load_method_kind, &load_method);
    if (status >= 0)
        status = reinterpret_cast<LoadMethod>(load_method)((support / "Osier.dll").c_str(), "OsierHost.Entries, Osier",
                                                           "Fill", unmanaged_callers_only, nullptr, &fill);
    if (context) close(context);
    set_error_writer(usual);
    if (status < 0)
        return std::unexpected(
            std::format(".NET cannot be started (error {:#x}){}", static_cast<unsigned>(status), complaints));

    managed::Entries entries{};
    reinterpret_cast<void (*)(managed::Entries*)>(fill)(&entries);
    return entries;
}

}  // namespace
}  // namespace osier::host::csharp

const OsierHost* osier_script_host() { return &osier::host::managed::table_of<osier::host::csharp::start>; }
