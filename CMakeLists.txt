cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/runtime/cmake/Version.cmake)
project(Kakera VERSION ${KAKERA_RELEASE} LANGUAGES C CXX)

option(KAKERA_EDITOR "Build the editor and the command line, not only the runtime" ${PROJECT_IS_TOP_LEVEL})
option(KAKERA_TESTS "Build the tests and benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Toolchain.cmake)
endif()

add_subdirectory(runtime)

if(KAKERA_EDITOR)
  # Found here, so that every folder sees the targets that Qt adds to what links it.
  find_package(Qt6 REQUIRED COMPONENTS Gui Widgets)
  # Headers take most of the compiler's and clang-tidy's time, so all but the runtime is built in batches.
  set(CMAKE_UNITY_BUILD ON)
  include(cmake/Modules.cmake)
  add_subdirectory(editor)
  add_subdirectory(app)
  include(cmake/Packages.cmake)
  if(KAKERA_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
