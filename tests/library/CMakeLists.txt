# The embedding examples are compiled here only for the warnings and for clang-tidy.
enable_language(C)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/embedding/*/main.cpp)
add_library(embedding_cpp_examples OBJECT EXCLUDE_FROM_ALL ${examples})
osier_compile_options(embedding_cpp_examples)
target_include_directories(embedding_cpp_examples PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_library(embedding_c_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/embedding/c/main.c)
target_compile_options(embedding_c_example PRIVATE -Wall -Wextra -Wshadow -Wpedantic)
target_include_directories(embedding_c_example PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(embedding_cpp_examples embedding_c_example PROPERTIES UNITY_BUILD OFF)
add_custom_target(embedding_examples)
add_dependencies(embedding_examples embedding_cpp_examples embedding_c_example)

# A program could link a sanitized copy only with the same flags.
if(OSIER_INSTALL AND CMAKE_BUILD_TYPE STREQUAL Release)
  add_dependencies(tests osier_installable)
  add_test(NAME library COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.py)
  set_tests_properties(library PROPERTIES TIMEOUT 900
    ENVIRONMENT "OSIER_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endif()
