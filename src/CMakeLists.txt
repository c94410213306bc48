# The modules, in dependency order.
osier_module(core LINKS hwy::hwy Taskflow::Taskflow Threads::Threads PkgConfig::xxhash utf8proc::utf8proc ${CMAKE_DL_LIBS})
osier_module(tree)
osier_module(text USES core)
osier_module(assets USES core text LINKS simdjson::simdjson PNG::PNG libjpeg-turbo::turbojpeg PkgConfig::webp found::plutosvg found::plutovg ZLIB::ZLIB
  PkgConfig::sndfile PkgConfig::mpg123 PkgConfig::vorbisfile
  $<COMPILE_ONLY:assimp::assimp>)
osier_module(draw USES core assets LINKS Freetype::Freetype harfbuzz::harfbuzz PkgConfig::fribidi Fontconfig::Fontconfig
  utf8proc::utf8proc)
osier_module(scene USES core tree text assets LINKS hwy::hwy tomlplusplus::tomlplusplus)
osier_module(actions USES core tree text assets scene LINKS hwy::hwy)
osier_precompiled(osier_jolt_headers ${OSIER_STANDARD_HEADERS} <Jolt/Jolt.h> <Jolt/Physics/PhysicsSystem.h>)
target_link_libraries(osier_jolt_headers PRIVATE found::Jolt)
osier_module(physics USES core tree text assets scene LINKS found::Jolt HEADERS osier_jolt_headers)
osier_module(anim USES core tree text assets scene actions physics LINKS hwy::hwy)
osier_module(audio USES core tree text assets scene actions physics LINKS OpenAL::OpenAL)
osier_module(visual USES core tree text assets draw scene actions physics anim audio LINKS meshoptimizer::meshoptimizer)
osier_module(ui USES core tree text assets draw scene visual)
osier_module(puppet USES core tree text assets draw scene actions anim visual LINKS simdjson::simdjson hwy::hwy)
osier_module(effects USES core tree text assets draw scene physics visual LINKS hwy::hwy)
osier_module(render USES core assets draw LINKS found::wgpu_native)
osier_module(platform USES core tree text assets scene LINKS SDL3::SDL3)
osier_module(script USES core tree text assets scene LINKS PkgConfig::lua Threads::Threads)
osier_module(engine USES core tree text assets draw scene actions physics anim audio visual ui puppet effects script)
osier_module(capi USES core scene script engine)
osier_module(cli USES core text assets draw scene actions physics anim audio visual ui puppet effects render platform script engine LINKS CLI11::CLI11)

file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*.wgsl)
osier_embed_table(osier_render shaders ${shaders})
osier_embed(osier_script ${CMAKE_CURRENT_SOURCE_DIR}/script/lua/prelude.lua)
# Highway includes each of these again for every instruction set.
set_source_files_properties(actions/tween_job.cpp anim/kernels.cpp effects/particles/formula_job.cpp puppet/deform_job.cpp
  scene/compose_job.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A binding is mostly calls into Lua's shared library.
set_source_files_properties(script/lua/functions.cpp script/lua/values.cpp script/lua/nodes.cpp PROPERTIES COMPILE_OPTIONS -fno-plt)
set_source_files_properties(render/gpu_device.cpp PROPERTIES COMPILE_DEFINITIONS OSIER_SOFTWARE_DRIVER="${OSIER_SOFTWARE_DRIVER}")
set_source_files_properties(draw/text/default_font.cpp PROPERTIES COMPILE_DEFINITIONS OSIER_DEFAULT_FONT="${OSIER_DEFAULT_FONT}"
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)
# assimp is opened by the first FBX file, and not linked.
set_source_files_properties(assets/fbx/assimp.cpp cli/export.cpp cli/notices.cpp PROPERTIES COMPILE_DEFINITIONS
  "OSIER_ASSIMP_NAME=\"$<TARGET_SONAME_FILE_NAME:assimp::assimp>\";OSIER_ASSIMP_PATH=\"$<TARGET_FILE:assimp::assimp>\"")
set_source_files_properties(script/toolchains.cpp PROPERTIES COMPILE_DEFINITIONS "${OSIER_TOOL_DEFINITIONS}")
osier_embed(osier_script ${PROJECT_SOURCE_DIR}/include/osier/osier.h)
# What each language's SDK has beside the part that is written from the registry.
file(GLOB sdk_parts CONFIGURE_DEPENDS script/*/sdk/*)
osier_embed(osier_script ${sdk_parts})
osier_embed(osier_engine ${CMAKE_CURRENT_SOURCE_DIR}/engine/inspector/inspector.scn)
osier_embed(osier_cli ${PROJECT_SOURCE_DIR}/LICENSE)
osier_embed_folder(osier_cli templates ${PROJECT_SOURCE_DIR}/templates)
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_DEFINITIONS OSIER_VERSION="${PROJECT_VERSION}")

# Plug-ins are found along a program's search path, and this is the first module that opens one.
target_link_options(osier_assets INTERFACE $<BUILD_INTERFACE:LINKER:-rpath,${PROJECT_BINARY_DIR}/lib>)
# `export` writes over the search path in its copy of the program, so there must be one that is long enough.
target_link_options(osier_cli INTERFACE "LINKER:-rpath,$ORIGIN/../lib")

add_executable(osier cli/main.cpp)
osier_compile_options(osier)
target_link_libraries(osier PRIVATE osier::cli)
set_target_properties(osier PROPERTIES EXPORT_NAME program)
add_executable(osier::program ALIAS osier)

# libosier.so, whose version is OSIER_ABI_VERSION.
file(STRINGS ${PROJECT_SOURCE_DIR}/include/osier/osier.h abi_line REGEX "^#define OSIER_ABI_VERSION")
string(REGEX MATCH "[0-9]+" abi_version "${abi_line}")
add_library(osier_shared SHARED $<TARGET_OBJECTS:osier_capi>)
target_include_directories(osier_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(osier_shared PRIVATE osier::engine)
target_link_options(osier_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
set_target_properties(osier_shared PROPERTIES OUTPUT_NAME osier EXPORT_NAME shared SOVERSION ${abi_version}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
add_library(osier::shared ALIAS osier_shared)
