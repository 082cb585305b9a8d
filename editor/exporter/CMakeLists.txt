find_package(Qt6 REQUIRED COMPONENTS Gui)
find_package(nlohmann_json REQUIRED)
find_library(KAKERA_TINYGLTF tinygltf REQUIRED)
kakera_module(exporter USES platform document importer stage bake audio
  PUBLIC Qt6::Gui PRIVATE nlohmann_json::nlohmann_json ${KAKERA_TINYGLTF})
# This file reads a member named `forever`, which is a macro once another file has included Qt.
set_source_files_properties(directions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
