# find_package(Osier [COMPONENTS name...]) defines osier::NAME for each module, osier::shared and osier::program.
# If `tree` is the only component, nothing but its headers need be there.
if(CMAKE_VERSION VERSION_LESS 3.25)
  set(Osier_NOT_FOUND_MESSAGE "Osier needs CMake 3.25 or later")
  set(Osier_FOUND FALSE)
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/OsierTree.cmake)

if(NOT Osier_FIND_COMPONENTS STREQUAL "tree" AND NOT TARGET osier::core)
  include(${CMAKE_CURRENT_LIST_DIR}/OsierTargets.cmake)
  block()
    get_filename_component(osier_folder ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
    include(${CMAKE_CURRENT_LIST_DIR}/OsierLinks.cmake)
    # Plug-ins, assimp and what `export` copies are all found along a program's search path.
    target_link_options(osier::assets INTERFACE "LINKER:-rpath,${osier_folder}:${osier_folder}/osier")
  endblock()
endif()

foreach(osier_component IN LISTS Osier_FIND_COMPONENTS)
  if(TARGET osier::${osier_component})
    set(Osier_${osier_component}_FOUND TRUE)
  elseif(Osier_FIND_REQUIRED_${osier_component})
    set(Osier_NOT_FOUND_MESSAGE "Osier has no component '${osier_component}'")
    set(Osier_FOUND FALSE)
  endif()
endforeach()
