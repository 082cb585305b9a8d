find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(draco REQUIRED)
pkg_check_modules(encoding REQUIRED IMPORTED_TARGET libpng stb)
kakera_test(importer LINK kakera_importer meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
  draco::draco PkgConfig::encoding)
