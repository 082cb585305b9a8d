find_package(assimp REQUIRED)
find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kakera-bench ${sources})
target_link_libraries(kakera-bench PRIVATE kakera_test_support kakera_ui assimp::assimp benchmark::benchmark
  nlohmann_json::nlohmann_json)
add_dependencies(kakera-bench kakera-cli)
