# A project that gets Osier from a git URL, and builds the embedding examples with it. `./dev deep` runs it.
cmake_minimum_required(VERSION 3.29)
project(Fetcher LANGUAGES C CXX)
enable_testing()

set(watched CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_EXE_LINKER_FLAGS CMAKE_POSITION_INDEPENDENT_CODE
  CMAKE_RUNTIME_OUTPUT_DIRECTORY CPACK_GENERATOR)
foreach(name IN LISTS watched)
  set(earlier_${name} "${${name}}")
endforeach()

include(FetchContent)
FetchContent_Declare(Osier GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(Osier)

foreach(name IN LISTS watched)
  if(NOT "${${name}}" STREQUAL "${earlier_${name}}")
    message(SEND_ERROR "Osier changed ${name}")
  endif()
endforeach()
foreach(target IN ITEMS tests osier_bench osier_installable)
  if(TARGET ${target})
    message(SEND_ERROR "Osier defined ${target}")
  endif()
endforeach()

add_subdirectory(${osier_SOURCE_DIR}/examples/embedding examples)
