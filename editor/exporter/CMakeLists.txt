find_package(Qt6 REQUIRED COMPONENTS Gui)
find_package(nlohmann_json REQUIRED)
find_library(KAKERA_TINYGLTF tinygltf REQUIRED)
kakera_module(exporter USES platform document importer stage bake audio
  PUBLIC Qt6::Gui PRIVATE nlohmann_json::nlohmann_json ${KAKERA_TINYGLTF})
