#include "assets/fbx/assimp.hpp"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include <mutex>

#include "assets/importing.hpp"
#include "osier/core/shared_library.hpp"
#include "osier/core/strings.hpp"

namespace osier::fbx {
namespace {

template <class Function>
Function* function_named(const char* name) {
    static const Result<os::SharedLibrary> library =
        os::SharedLibrary::open(OSIER_ASSIMP_NAME).or_else([](const Error&) {
            return os::SharedLibrary::open(OSIER_ASSIMP_PATH);
        });
    if (!library)
        refuse("FBX files need assimp, which cannot be opened: " + library.error().message, ErrorCode::system);
    void* const address = library->find(name);
    if (!address) refuse(formatted("FBX files need assimp, and this one lacks {}", name), ErrorCode::system);
    return reinterpret_cast<Function*>(address);
}

#define OSIER_ASSIMP(function) function_named<decltype(function)>(#function)

}  // namespace

std::shared_ptr<const aiScene> read_with_assimp(std::string_view bytes) {
    // It keeps its last error, and its logger, in globals.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);

    const aiScene* scene = OSIER_ASSIMP(aiImportFileFromMemory)(bytes.data(), static_cast<unsigned>(bytes.size()),
                                                                aiProcess_Triangulate, "fbx");
    if (!scene) refuse(formatted("assimp cannot read it: {}", OSIER_ASSIMP(aiGetErrorString)()));
    return {scene, OSIER_ASSIMP(aiReleaseImport)};
}

std::optional<std::size_t> index_in(const aiString& name) { return parse_number<std::size_t>(name.C_Str()); }

}  // namespace osier::fbx
