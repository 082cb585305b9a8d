add_executable(kakera-generate main.cpp reference.cpp)
target_link_libraries(kakera-generate PRIVATE kakera_exporter kakera_render)
add_dependencies(kakera-generate kakera-import)
