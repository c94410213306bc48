cmake_minimum_required(VERSION 3.29)
project(Osier VERSION 0.1.0 LANGUAGES CXX)

option(OSIER_BUILD_TESTS "Define the `tests` target" ${PROJECT_IS_TOP_LEVEL})
option(OSIER_BUILD_BENCHMARKS "Define the `osier_bench` target" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)
add_subdirectory(src)

if(OSIER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(OSIER_BUILD_BENCHMARKS)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
