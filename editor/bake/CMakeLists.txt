# The disk cache tells builds apart by the code that cuts, simulates and stores, so that the editor and the command line
# of one build share their results. It is a library of its own, or all of this folder would wait for those libraries.
set(libraries kakera_static kakera_authoring kakera_fracture kakera_simulate)
set(inputs cached_cut.cpp content_hash.cpp simulate.cpp)
list(TRANSFORM inputs PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
foreach(library IN LISTS libraries)
  list(APPEND inputs $<TARGET_FILE:${library}>)
endforeach()
add_custom_command(OUTPUT build_id.cpp DEPENDS build_id.cmake ${inputs} ${libraries} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DINPUTS=${inputs}" -DOUTPUT=build_id.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/build_id.cmake)
add_library(kakera_build_id STATIC ${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp)

find_package(cereal REQUIRED)
kakera_module(bake USES platform document importer fracture simulate PRIVATE kakera_build_id cereal::cereal)
