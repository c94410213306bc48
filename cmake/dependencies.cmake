find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

find_package(assimp 6 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(Freetype REQUIRED)
find_package(harfbuzz CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenAL CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(SDL3 CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(Taskflow CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(utf8proc CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua>=5.4)
pkg_check_modules(mpg123 REQUIRED IMPORTED_TARGET libmpg123>=1.26)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(vorbisfile REQUIRED IMPORTED_TARGET vorbisfile)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# The target found::NAME, for a library with no usable CMake or pkg-config file.
function(osier_find_library name header)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} webgpu REQUIRED)
  # Given as a path, one with no soname is linked by its name. As an imported file, its whole path would be recorded.
  add_library(found::${name} INTERFACE IMPORTED)
  set_target_properties(found::${name} PROPERTIES
    INTERFACE_LINK_LIBRARIES ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()
osier_find_library(plutosvg plutosvg.h)
osier_find_library(plutovg plutovg.h)
osier_find_library(wgpu_native wgpu.h)

# Jolt's own CMake file defines a profiler that its library lacks, and asks for AVX2. Our side keeps to the baseline,
# which gives the same bits, so that no inline function that needs AVX2 gets into the rest of the program.
osier_find_library(Jolt Jolt/Jolt.h)
set_target_properties(found::Jolt PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS "JPH_SHARED_LIBRARY;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM;JPH_NO_DEBUG"
  INTERFACE_COMPILE_OPTIONS "-ffp-contract=off;-fno-sanitize=vptr")

find_file(OSIER_SOFTWARE_DRIVER lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d
  DOC "The manifest of the Vulkan driver to use where there is no GPU")
find_file(OSIER_DEFAULT_FONT DejaVuSans.ttf PATH_SUFFIXES fonts share/fonts/truetype/dejavu REQUIRED
  DOC "The font that is compiled in")

# The tools that scripts are compiled and run with, unless others are named when a game runs.
foreach(extra IN ITEMS DOTNET JAVA PHP LUAU)
  set(OSIER_${extra}_ROOT "" CACHE PATH "Where it is installed, if not in a usual place")
endforeach()
find_package(Python COMPONENTS Interpreter Development.Embed)
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
find_program(c_compiler NAMES clang gcc cc HINTS ${compiler_folder} NO_CACHE)
find_program(dotnet_program dotnet HINTS ${OSIER_DOTNET_ROOT}/lib/dotnet NO_CACHE)
find_program(java_program java HINTS ${OSIER_JAVA_ROOT}/lib/jvm/bin NO_CACHE)
find_program(php_program php HINTS ${OSIER_PHP_ROOT}/bin NO_CACHE)
set(OSIER_TOOL_DEFINITIONS OSIER_CC="${c_compiler}" OSIER_CXX="${CMAKE_CXX_COMPILER}" OSIER_DOTNET="${dotnet_program}"
  OSIER_JAVA="${java_program}" OSIER_PHP="${php_program}" OSIER_PYTHON="${Python_EXECUTABLE}")
