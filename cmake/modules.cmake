# The flags of everything that is compiled here.
function(osier_compile_options target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wimplicit-fallthrough -Wno-missing-field-initializers -fno-math-errno
    -fno-semantic-interposition
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  # A program would get -fPIE, and could not then share a library's precompiled header.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC)
  endif()
endfunction()

# osier_precompiled(NAME HEADER...): a target whose precompiled header others reuse.
function(osier_precompiled name)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  osier_compile_options(${name})
  target_precompile_headers(${name} PRIVATE ${ARGN})
  # It holds this folder's path, so it must not come from another clone's cache. What reuses it still can: ccache
  # hashes the .sum file in its place (see CCACHE_PCH_EXTSUM in ./dev).
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum "${CMAKE_CXX_COMPILER} ${ARGN}")
endfunction()

set(OSIER_STANDARD_HEADERS
  <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <expected> <filesystem> <format> <functional> <map>
  <memory> <mutex> <numeric> <optional> <ranges> <set> <span> <string> <unordered_map> <variant> <vector>)
osier_precompiled(osier_standard_headers ${OSIER_STANDARD_HEADERS})

# osier_module(NAME [USES module...] [LINKS library...] [HEADERS precompiled]): the target osier::NAME, from src/NAME.
# A module may use only those declared before it; tools/lint.py holds the includes to the same list.
function(osier_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "HEADERS" "USES;LINKS")
  if(NOT module_HEADERS)
    set(module_HEADERS osier_standard_headers)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(osier_${name} STATIC ${sources})
    osier_compile_options(osier_${name})
    target_precompile_headers(osier_${name} REUSE_FROM ${module_HEADERS})
    target_include_directories(osier_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    # An installed copy links the files that came with it, and looks for no package. See install.cmake.
    foreach(library IN LISTS module_LINKS)
      target_link_libraries(osier_${name} PRIVATE $<BUILD_LOCAL_INTERFACE:${library}>)
    endforeach()
    set_target_properties(osier_${name} PROPERTIES OSIER_LINKS "${module_LINKS}")
    set(scope PUBLIC)
  else()
    add_library(osier_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(osier_${name} ${scope} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(osier_${name} ${scope} cxx_std_23)
  foreach(used IN LISTS module_USES)
    if(NOT TARGET osier::${used})
      message(FATAL_ERROR "${name} uses ${used}, which does not come before it")
    endif()
    target_link_libraries(osier_${name} ${scope} osier::${used})
  endforeach()
  add_library(osier::${name} ALIAS osier_${name})
  set_target_properties(osier_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY OSIER_MODULES ${name})
endfunction()

# Compiles text files into a target: `#include "embedded/NAME.inc"` is the file NAME as a string literal.
function(osier_embed target)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Likewise, but `#include "embedded/TABLE.inc"` is a {stem, text} pair for each file.
function(osier_embed_table target table)
  set(rows "")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path STEM stem)
    file(READ ${path} text)
    string(APPEND rows "{\"${stem}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${table}.inc CONTENT "@rows@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Likewise, with a {path, text} pair for each file in or below a folder.
function(osier_embed_folder target table folder)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  set(rows "")
  foreach(name IN LISTS names)
    file(READ ${folder}/${name} text)
    string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${table}.inc CONTENT "@rows@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
