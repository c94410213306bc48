# It finds .NET when a game runs, so it needs none to be built.
osier_script_host(csharp ${CMAKE_DL_LIBS})
