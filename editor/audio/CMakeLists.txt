find_package(PkgConfig REQUIRED)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)
kakera_module(audio USES platform document importer bake stage PRIVATE PkgConfig::openal)
