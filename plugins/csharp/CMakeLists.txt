# It finds .NET when a game runs, so it needs none to be built.
osier_script_host(csharp ${CMAKE_DL_LIBS})
# That check reads the bytes before a function, and those before one that .NET has made may not be mapped.
target_compile_options(osier_csharp PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
