add_executable(kakera-editor main.cpp)
target_compile_definitions(kakera-editor PRIVATE KAKERA_VERSION="${PROJECT_VERSION}")
target_link_libraries(kakera-editor PRIVATE kakera_ui)
add_dependencies(kakera-editor kakera-import)
