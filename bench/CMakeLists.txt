# Each side is compiled by itself, so that what is inlined does not depend on its neighbours.
set(CMAKE_UNITY_BUILD OFF)

add_executable(osier_bench main.cpp harness.cpp audio.cpp crowd.cpp crowd_data.cpp crowd_error.cpp
  frames.cpp hierarchy.cpp languages.cpp load.cpp meshes.cpp physics.cpp puppet.cpp scaling.cpp
  scripts.cpp snapshots.cpp sprites.cpp tweens.cpp
  ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
osier_compile_options(osier_bench)
target_precompile_headers(osier_bench REUSE_FROM osier_standard_headers)
target_include_directories(osier_bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(osier_bench PRIVATE osier::engine osier::render PkgConfig::sndfile)
# Jolt's flags would not go with the precompiled header.
add_library(bench_jolt OBJECT physics_jolt.cpp)
osier_compile_options(bench_jolt)
target_link_libraries(bench_jolt PRIVATE osier::core found::Jolt)
target_link_libraries(osier_bench PRIVATE bench_jolt)
add_dependencies(osier_bench osier script_hosts)
set_source_files_properties(languages.cpp PROPERTIES COMPILE_DEFINITIONS OSIER_BENCH_SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/scripts")

# A peer's side is compiled for this processor, which is its best setting. Osier's is the ordinary release build.
function(osier_bench_peer name source)
  add_library(bench_${name} OBJECT ${source})
  target_compile_options(bench_${name} PRIVATE -O3 -march=native -fno-math-errno)
  target_link_libraries(bench_${name} PUBLIC osier::core ${ARGN})
  target_link_libraries(osier_bench PRIVATE bench_${name})
  string(TOUPPER ${name} upper)
  set_property(SOURCE peers.cpp APPEND PROPERTY COMPILE_DEFINITIONS OSIER_HAS_${upper})
endfunction()
target_sources(osier_bench PRIVATE peers.cpp)

find_package(EnTT CONFIG QUIET)
if(EnTT_FOUND)
  osier_bench_peer(entt hierarchy_entt.cpp EnTT::EnTT)
endif()

# Neither of these is packaged. To measure them, put their prefix in the CMAKE_PREFIX_PATH variable.
find_package(flecs CONFIG QUIET)
if(flecs_FOUND)
  osier_bench_peer(flecs hierarchy_flecs.cpp $<IF:$<TARGET_EXISTS:flecs::flecs_static>,flecs::flecs_static,flecs::flecs>)
endif()
find_path(OZZ_INCLUDE_DIR ozz/animation/runtime/sampling_job.h)
if(OZZ_INCLUDE_DIR)
  foreach(part IN ITEMS animation_offline animation base)
    find_library(OZZ_${part} NAMES ozz_${part} ozz_${part}_r REQUIRED)
    list(APPEND ozz_libraries ${OZZ_${part}})
  endforeach()
  osier_bench_peer(ozz crowd_ozz.cpp ${ozz_libraries})
  target_include_directories(bench_ozz SYSTEM PRIVATE ${OZZ_INCLUDE_DIR})
endif()
