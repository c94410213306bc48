#include "osier/core/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "osier/core/bundle.hpp"

#include "osier/core/private_library.hpp"

namespace osier::os {

Result<SharedLibrary> SharedLibrary::open(const char* name) {
    if (void* handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return SharedLibrary(handle);
    return fail(ErrorCode::system, dlerror());
}

std::filesystem::path plugin_path(const std::string& name) {
    std::error_code ignored;
    const std::string file = "libosier_" + name + ".so";
    // Where the engine is itself a shared library, they are beside it. A program's own entry has no name.
    Dl_info symbol;
    link_map* image = nullptr;
    if (dladdr1(reinterpret_cast<void*>(&plugin_path), &symbol, reinterpret_cast<void**>(&image), RTLD_DL_LINKMAP) &&
        *image->l_name != '\0')
        if (auto path = std::filesystem::path(image->l_name).replace_filename(file); exists(path, ignored)) return path;
    const std::filesystem::path program = own_program();
    for (const char* folder : {"lib", "../lib"})
        if (auto path = (program.parent_path() / folder / file).lexically_normal(); exists(path, ignored)) return path;
    return library_for(program, file);
}

Result<SharedLibrary> SharedLibrary::open_plugin(const std::string& name) {
    const std::filesystem::path path = plugin_path(name);
    return open(path.empty() ? ("libosier_" + name + ".so").c_str() : path.c_str());
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

Result<PrivateLibrary> PrivateLibrary::load(std::string_view image) {
    const int file = memfd_create("osier-script", MFD_CLOEXEC);
    if (file < 0 || write(file, image.data(), image.size()) != std::ssize(image)) {
        const std::string reason = std::generic_category().message(errno);
        if (file >= 0) close(file);
        return fail(ErrorCode::system, "it cannot be copied: " + reason);
    }
    // The loader reuses a library of the same path, and descriptors' numbers come again. So the path spells a count.
    // It names the process by number, since a debugger opens that path too.
    static std::atomic<std::uint64_t> copies = 0;
    std::error_code ignored;
    std::string path = std::filesystem::canonical("/proc/self", ignored).string() + "/fd/";
    for (std::uint64_t bits = ++copies; bits != 0; bits /= 2) path += bits % 2 == 1 ? "./" : "/";
    path += std::to_string(file);
    void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    close(file);
    if (!handle) {
        const std::string_view reason = dlerror();
        return fail(ErrorCode::system, std::string(reason.substr(reason.starts_with(path) ? path.size() + 2 : 0)));
    }
    PrivateLibrary library;
    library.handle_ = {handle, dlclose};
    return library;
}

void* PrivateLibrary::find(const char* symbol) const { return dlsym(handle_.get(), symbol); }

std::optional<std::uintptr_t> PrivateLibrary::offset_of(const void* address) const {
    const link_map* own = nullptr;
    void* holder = nullptr;
    Dl_info info{};
    if (dlinfo(handle_.get(), RTLD_DI_LINKMAP, static_cast<void*>(&own)) != 0 ||
        dladdr1(address, &info, &holder, RTLD_DL_LINKMAP) == 0 || holder != own)
        return std::nullopt;
    return reinterpret_cast<std::uintptr_t>(address) - own->l_addr;
}

}  // namespace osier::os
