# kakera_module(NAME [USES module...] [PUBLIC library...] [PRIVATE library...])
# Makes the target kakera_NAME from the sources under the current folder. USES is the module's place in the
# layers: including a header of any other editor module fails the test Layers.NAME.
function(kakera_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
  add_library(kakera_${name} STATIC ${sources})
  target_include_directories(kakera_${name} PUBLIC ${PROJECT_SOURCE_DIR}/editor)
  list(TRANSFORM arg_USES PREPEND kakera_ OUTPUT_VARIABLE used)
  target_link_libraries(kakera_${name} PUBLIC kakera_authoring ${used} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_property(TARGET kakera_${name} PROPERTY KAKERA_USES ${arg_USES})
  set_property(GLOBAL APPEND PROPERTY KAKERA_MODULES ${name})
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(kakera_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# The programs look for the gallery, the samples and the manual in ../share/kakera, in the build folder as when installed.
set(data ${PROJECT_BINARY_DIR}/share/kakera)
file(MAKE_DIRECTORY ${data})
foreach(path presets resources/samples docs README.md CONTRIBUTING.md LICENSE)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path} ${data}/${name} SYMBOLIC)
endforeach()
