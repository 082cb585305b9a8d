set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)
kakera_test(fracture LINK kakera_fracture kakera_importer CGAL::CGAL)
target_sources(test_fracture PRIVATE oracle/oracle.cpp)
# clang-tidy finds its own settings only if it is compiled alone.
set_source_files_properties(oracle/oracle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(test_fracture kakera-import)
