# Libraries that the engine opens on first use. Each is built only where what it needs is found.
set(OSIER_FFMPEG_ROOT "" CACHE PATH "Where ffmpeg is installed; with none, videos and AAC sounds are not played")

if(OSIER_FFMPEG_ROOT)
  add_library(osier_ffmpeg MODULE ffmpeg/sound.cpp ffmpeg/track.cpp ffmpeg/video.cpp)
  osier_compile_options(osier_ffmpeg)
  target_include_directories(osier_ffmpeg PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(osier_ffmpeg SYSTEM PRIVATE ${OSIER_FFMPEG_ROOT}/include)
  foreach(name avformat avcodec swscale avutil)
    unset(library)
    find_library(library ${name} PATHS ${OSIER_FFMPEG_ROOT}/lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
    target_link_libraries(osier_ffmpeg PRIVATE ${library})
  endforeach()
  set_target_properties(osier_ffmpeg PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

add_custom_target(script_hosts)

# osier_script_host(ID LIBRARY...): the plug-in of a language, from the sources in plugins/ID. It sees the engine only
# through osier.h.
function(osier_script_host id)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
  add_library(osier_${id} MODULE ${sources})
  osier_compile_options(osier_${id})
  target_include_directories(osier_${id} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/plugins)
  target_link_libraries(osier_${id} PRIVATE ${ARGN})
  target_link_options(osier_${id} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(osier_${id} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib CXX_VISIBILITY_PRESET hidden)
  add_dependencies(script_hosts osier_${id})
endfunction()

file(GLOB hosts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(host IN LISTS hosts)
  cmake_path(GET host PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
