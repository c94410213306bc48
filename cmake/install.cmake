# What `cmake --install` and CPack write. Every path in it is relative, so it may be moved.
#
#   bin/osier
#   lib/        libosier.so, the modules, and the plug-ins, which the engine looks for in `lib` on every system
#   lib/osier/  other projects' libraries, apart, so that they never stand in for the system's
include(CMakePackageConfigHelpers)

get_property(modules GLOBAL PROPERTY OSIER_MODULES)
set(archives ${modules})
list(REMOVE_ITEM archives tree)
list(TRANSFORM archives PREPEND osier_)
get_property(plugins TARGET script_hosts PROPERTY MANUALLY_ADDED_DEPENDENCIES)
# Last, since it may come from another environment, and the first library of a name is the one that is kept.
if(TARGET osier_ffmpeg)
  list(APPEND plugins osier_ffmpeg)
endif()

add_custom_target(osier_installable)
add_dependencies(osier_installable osier osier_shared ${archives} ${plugins})

# They are linked with room for their final search path, which install_libraries.cmake cuts down to that. CMake's own
# way pads it with empty entries, and those make a program in the build tree search the current folder.
set_target_properties(osier osier_shared ${plugins} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH $ORIGIN/osier)
set_target_properties(osier PROPERTIES INSTALL_RPATH $ORIGIN/../lib/osier)

install(TARGETS osier_tree EXPORT OsierTree INCLUDES DESTINATION include)
install(TARGETS osier osier_shared ${archives} EXPORT OsierTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS ${plugins} LIBRARY DESTINATION lib)
install(DIRECTORY include/osier DESTINATION include)

install(EXPORT OsierTree NAMESPACE osier:: DESTINATION lib/cmake/Osier)
install(EXPORT OsierTargets NAMESPACE osier:: DESTINATION lib/cmake/Osier)
write_basic_package_version_file(OsierConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/OsierConfig.cmake ${PROJECT_BINARY_DIR}/OsierConfigVersion.cmake DESTINATION lib/cmake/Osier)

# Adds to the list `result` the files and names that the linker is given for some libraries.
function(osier_link_items result)
  foreach(item IN LISTS ARGN)
    if(TARGET ${item})
      get_property(type TARGET ${item} PROPERTY TYPE)
      if(type STREQUAL INTERFACE_LIBRARY)
        get_property(inner TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
      else()
        get_property(inner TARGET ${item} PROPERTY LOCATION)
      endif()
      osier_link_items(${result} ${inner})
    elseif(NOT item MATCHES "^\\$<")
      list(APPEND ${result} ${item})
    endif()
  endforeach()
  return(PROPAGATE ${result})
endfunction()

foreach(module IN LISTS modules)
  get_property(links TARGET osier_${module} PROPERTY OSIER_LINKS)
  set(items "")
  osier_link_items(items ${links})
  install(CODE "set(links_of_${module} \"${items}\")")
endforeach()

find_library(vulkan_loader libvulkan.so.1 NO_CACHE)
list(TRANSFORM plugins REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE plugin_files)
install(CODE "
  set(modules \"${modules}\")
  set(program \"$<TARGET_FILE:osier>\")
  set(own_libraries \"$<TARGET_FILE:osier_shared>;${plugin_files}\")
  set(opened_libraries \"$<TARGET_SONAME_FILE:assimp::assimp>;$<$<BOOL:${vulkan_loader}>:${vulkan_loader}>\")
  set(CMAKE_STRIP \"${CMAKE_STRIP}\")")
install(SCRIPT cmake/install_libraries.cmake)

if(PROJECT_IS_TOP_LEVEL)
  string(TOLOWER osier-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
