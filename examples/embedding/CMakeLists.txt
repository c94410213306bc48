# cmake -B build -DCMAKE_PREFIX_PATH=<where Osier is installed> && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(OsierExamples LANGUAGES C CXX)
enable_testing()

# A project that has fetched Osier has its targets already.
if(NOT TARGET osier::engine)
  find_package(Osier 0.1 REQUIRED)
endif()

add_executable(host host/main.cpp)
target_link_libraries(host PRIVATE osier::engine osier::render)

add_executable(server server/main.cpp)
target_link_libraries(server PRIVATE osier::engine)

add_executable(rollback rollback/main.cpp)
target_link_libraries(rollback PRIVATE osier::engine)

add_executable(extension extension/main.cpp)
target_link_libraries(extension PRIVATE osier::cli)

add_executable(tree tree/main.cpp)
target_link_libraries(tree PRIVATE osier::tree)

add_executable(animation animation/main.cpp)
target_link_libraries(animation PRIVATE osier::anim)

add_executable(c_program c/main.c)
target_link_libraries(c_program PRIVATE osier::shared)

# Each exits with 0 only if its result is right.
foreach(example IN ITEMS host server rollback tree animation)
  add_test(NAME ${example} COMMAND ${example})
endforeach()
add_test(NAME c_program COMMAND c_program ${PROJECT_SOURCE_DIR}/c/game)

add_test(NAME export COMMAND extension export ${PROJECT_SOURCE_DIR}/extension/game --out shipped)
add_test(NAME exported_game COMMAND ${PROJECT_BINARY_DIR}/shipped/Windmill --headless --frames 120)
set_tests_properties(export PROPERTIES FIXTURES_SETUP shipped)
set_tests_properties(exported_game PROPERTIES FIXTURES_REQUIRED shipped PASS_REGULAR_EXPRESSION "^The sails made 3.0 turns\n$")
