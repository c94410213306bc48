# The pieces of C and C++ that manual_test.cpp includes. One that has not changed is not written again.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/pieces)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
file(STRINGS manual_test.cpp pieces REGEX "\\.inc\"")
list(TRANSFORM pieces REPLACE ".*\"(.*)\"" "${folder}/\\1")
add_custom_command(OUTPUT written BYPRODUCTS ${pieces}
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${folder}
  COMMAND ${CMAKE_COMMAND} -E touch written
  DEPENDS snippets.py ${pages})
add_custom_target(manual_pieces DEPENDS written)
add_dependencies(test_manual manual_pieces osier script_hosts)
target_include_directories(test_manual PRIVATE ${folder})

# The rest of the manual needs only the program, which other tests run under the sanitizers.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME snippets COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py)
  set_tests_properties(snippets PROPERTIES TIMEOUT 900
    ENVIRONMENT "${test_variables};OSIER_PROGRAM=$<TARGET_FILE:osier>;OSIER_FONT=${OSIER_DEFAULT_FONT}")
endif()
