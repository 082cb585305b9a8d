# How our own checkout is built. A game that adds Kakera as a subproject keeps its own settings.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(KAKERA_WERROR "Treat warnings as errors" ON)
if(NOT MSVC)
  # Designated initialisers that leave members at their defaults are the house style.
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
  add_compile_options($<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
  # GCC 12 reports these inside std::string and std::variant (bugs 105329 and 80635).
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  # GCC takes the source files of a batch for headers, in which a private type would be a mistake.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${KAKERA_WERROR})

find_program(KAKERA_CCACHE ccache)
if(KAKERA_CCACHE AND NOT MSVC)
  # Relative paths let checkouts in different folders share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${KAKERA_CCACHE})
endif()

find_program(KAKERA_MOLD mold)
if(KAKERA_MOLD AND LINUX)
  add_link_options(-fuse-ld=mold)
endif()
