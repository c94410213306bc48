#include "osier/core/shared_library.hpp"

#include <dlfcn.h>

namespace osier::os {

Result<SharedLibrary> SharedLibrary::open(const char* name) {
    if (void* handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return SharedLibrary(handle);
    return fail(ErrorCode::system, dlerror());
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

}  // namespace osier::os
