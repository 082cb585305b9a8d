# Debian's own Python comes first, since it is the one that python3-jsonschema is for.
find_program(KAKERA_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  add_test(NAME Programs.${name} COMMAND ${KAKERA_PYTHON} -B -m unittest programs.${name}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
endforeach()
