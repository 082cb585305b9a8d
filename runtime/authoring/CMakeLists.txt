# The editor's way into the runtime: the parameter tables, the writer and the schema. Not installed, not promised.
file(GLOB sources CONFIGURE_DEPENDS authoring/*.cpp)
add_library(kakera_authoring STATIC ${sources})
target_include_directories(kakera_authoring PUBLIC . ../src)
target_link_libraries(kakera_authoring PUBLIC kakera_static glm::glm PRIVATE nlohmann_json::nlohmann_json)
