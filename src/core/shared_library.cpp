#include "osier/core/shared_library.hpp"

#include <dlfcn.h>

#include "osier/core/bundle.hpp"

namespace osier::os {

Result<SharedLibrary> SharedLibrary::open(const char* name) {
    if (void* handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return SharedLibrary(handle);
    return fail(ErrorCode::system, dlerror());
}

std::filesystem::path plugin_path(const std::string& name) {
    std::error_code ignored;
    const std::string file = "libosier_" + name + ".so";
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

}  // namespace osier::os
