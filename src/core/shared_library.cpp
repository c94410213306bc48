#include "osier/core/shared_library.hpp"

#include <dlfcn.h>

#include <filesystem>

namespace osier::os {

Result<SharedLibrary> SharedLibrary::open(const char* name) {
    if (void* handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return SharedLibrary(handle);
    return fail(ErrorCode::system, dlerror());
}

Result<SharedLibrary> SharedLibrary::open_plugin(const std::string& name) {
    std::error_code error;
    const std::string file = "libosier_" + name + ".so";
    const std::filesystem::path beside =
        std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path() / "lib" / file;
    return open(!error && std::filesystem::exists(beside, error) ? beside.c_str() : file.c_str());
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

}  // namespace osier::os
