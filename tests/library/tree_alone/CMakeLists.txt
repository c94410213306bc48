# A project that asks for only the tree. installed_test.py builds it against a copy that has no libraries.
cmake_minimum_required(VERSION 3.25)
project(TreeAlone LANGUAGES CXX)

find_package(Osier REQUIRED COMPONENTS tree)
add_executable(tree ../../../examples/embedding/tree/main.cpp)
target_link_libraries(tree PRIVATE osier::tree)
