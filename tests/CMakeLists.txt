find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(EnTT CONFIG REQUIRED)
find_package(Python REQUIRED)

add_custom_target(tests)
osier_precompiled(osier_test_headers ${OSIER_STANDARD_HEADERS} <gtest/gtest.h> <gmock/gmock.h>)

# Tests are not optimised, since compiling them takes longer than running them.
target_compile_options(osier_test_headers PRIVATE -O0)
target_link_libraries(osier_test_headers PRIVATE GTest::gmock_main)

# The Vulkan driver stays loaded so that LeakSanitizer can tell its allocations from ours.
set(test_variables OSIER_SCRIPT_CACHE=${PROJECT_SOURCE_DIR}/build/script_cache "RC_PARAMS=seed=1 max_success=60" VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1
  LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt
  TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/races.txt)

# osier_tests(MODULE LIBRARY...): one program and one CTest entry, from tests/MODULE.
function(osier_tests module)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(test_${module} EXCLUDE_FROM_ALL ${sources})
  osier_compile_options(test_${module})
  target_compile_options(test_${module} PRIVATE -O0)
  target_precompile_headers(test_${module} REUSE_FROM osier_test_headers)
  target_include_directories(test_${module} PRIVATE .)
  target_link_libraries(test_${module} PRIVATE GTest::gmock_main ${ARGN})
  add_dependencies(tests test_${module})
  add_test(NAME ${module} COMMAND test_${module} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${module} PROPERTIES TIMEOUT 900 ENVIRONMENT "${test_variables}")
endfunction()

add_library(osier_allocations OBJECT EXCLUDE_FROM_ALL support/allocations.cpp)
osier_compile_options(osier_allocations)
target_include_directories(osier_allocations PUBLIC .)

osier_tests(core osier::core)
osier_tests(tree osier::tree osier_allocations rapidcheck EnTT::EnTT)
target_compile_options(test_tree PRIVATE -Wno-deprecated-declarations) # RapidCheck uses std::aligned_storage.
osier_tests(text osier::text)
osier_tests(assets osier::assets ZLIB::ZLIB libjpeg-turbo::turbojpeg PkgConfig::webp PkgConfig::sndfile osier_allocations)
osier_tests(draw osier::draw)
osier_tests(scene osier::engine)
osier_tests(actions osier::engine osier_allocations)
osier_tests(physics osier::engine osier_allocations)
osier_tests(anim osier::engine osier_allocations)
osier_tests(audio osier::engine osier_allocations)
target_include_directories(test_audio PRIVATE ${PROJECT_SOURCE_DIR}/src)
osier_tests(visual osier::engine)
osier_tests(ui osier::engine osier_allocations)
osier_tests(render osier::engine osier::render)
osier_tests(effects osier::engine osier_allocations)
osier_tests(puppet osier::engine osier_allocations)
osier_tests(platform osier::platform SDL3::SDL3)
target_include_directories(test_platform PRIVATE ${PROJECT_SOURCE_DIR}/src)
osier_tests(script osier::engine)
osier_tests(languages osier::engine)
add_dependencies(test_languages script_hosts)
osier_tests(engine osier::engine osier_allocations ZLIB::ZLIB)
osier_tests(fuzz osier::engine ZLIB::ZLIB)
osier_tests(capi osier::capi)
osier_tests(manual osier::engine osier::render osier::capi)
osier_tests(cli osier::cli)
add_dependencies(test_cli osier script_hosts)
target_compile_definitions(test_cli PRIVATE OSIER_PROGRAM="$<TARGET_FILE:osier>")

# These parsers are compiled in, so that fuzzing needs neither the renderer nor a plug-in.
set(borrowed_parsers ../src/render/wgsl.cpp ../plugins/javascript/html.cpp ../plugins/php/wire.cpp)
set_source_files_properties(${borrowed_parsers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(test_fuzz PRIVATE ${borrowed_parsers})
target_include_directories(test_fuzz PRIVATE ../src ../plugins)
if(OSIER_BUILD_FUZZER)
  add_executable(osier_fuzz EXCLUDE_FROM_ALL fuzz/entry.cpp fuzz/readers.cpp fuzz/seeds.cpp ${borrowed_parsers})
  osier_compile_options(osier_fuzz)
  set_target_properties(osier_fuzz PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(osier_fuzz REUSE_FROM osier_standard_headers)
  target_include_directories(osier_fuzz PRIVATE . ../src ../plugins)
  target_link_libraries(osier_fuzz PRIVATE osier::engine GTest::gmock ZLIB::ZLIB)
  target_link_options(osier_fuzz PRIVATE -fsanitize=fuzzer)
endif()

# The longest start first.
set_tests_properties(cli engine languages PROPERTIES COST 100)

if(TARGET osier_ffmpeg)
  add_dependencies(test_render osier_ffmpeg)
  target_compile_definitions(test_render PRIVATE OSIER_HAS_FFMPEG)
  foreach(tests test_assets test_audio)
    add_dependencies(${tests} osier_ffmpeg)
    target_compile_definitions(${tests} PRIVATE OSIER_HAS_FFMPEG OSIER_FFMPEG_PROGRAM="${OSIER_FFMPEG_ROOT}/bin/ffmpeg")
  endforeach()
endif()

add_subdirectory(library)
add_subdirectory(manual)

if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME examples COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py)
  set_tests_properties(examples PROPERTIES TIMEOUT 900 COST 100 ENVIRONMENT "OSIER_PROGRAM=$<TARGET_FILE:osier>")
endif()

add_test(NAME tools COMMAND Python::Interpreter -m unittest discover --quiet tests/tools WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
