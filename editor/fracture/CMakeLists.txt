set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)
find_package(meshoptimizer REQUIRED)
kakera_module(fracture USES platform document PRIVATE CGAL::CGAL meshoptimizer::meshoptimizer)
# CGAL takes long to compile, so a change to another file should not rebuild it.
set_source_files_properties(delaunay.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
