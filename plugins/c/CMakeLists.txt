# C and C++ scripts, which the engine has compiled to shared libraries.
osier_script_host(c osier::core)
target_include_directories(osier_c PRIVATE ${PROJECT_SOURCE_DIR}/src)
