find_package(assimp REQUIRED)
find_package(cereal REQUIRED)
# Debian 13 has a draco.pc whose paths are wrong.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(importing REQUIRED IMPORTED_TARGET libexif libpng libwebp libxxhash sndfile stb)
kakera_module(importer USES platform document
  PRIVATE assimp::assimp cereal::cereal draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
    pugixml::pugixml PkgConfig::importing)
