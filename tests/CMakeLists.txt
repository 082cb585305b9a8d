find_package(GTest REQUIRED)
include(GoogleTest)

add_library(kakera_test_support STATIC support/folders.cpp)
target_include_directories(kakera_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kakera_test_support PUBLIC kakera_platform)

# kakera_test(NAME [OWN_MAIN] LINK library... [PROPERTIES...]): the program test_NAME, from the sources in the current folder.
# Tests run in the repository's root, so that they find files with no path compiled in.
function(kakera_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_MAIN" "" "LINK;PROPERTIES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE kakera_test_support GTest::gmock ${arg_LINK})
  # The tests' own code is never what is slow, and unoptimised it compiles in half the time.
  target_compile_options(test_${name} PRIVATE -O0)
  if(NOT arg_OWN_MAIN)
    target_link_libraries(test_${name} PRIVATE GTest::gtest_main)
  endif()
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${name} ${arg_PROPERTIES})
endfunction()

kakera_add_folders()

function(layer_test name folder)
  add_test(NAME Layers.${name} COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} "-DFORBIDDEN=${ARGN}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
  set_tests_properties(Layers.${name} PROPERTIES LABELS layers)
endfunction()

# A folder of the runtime may use only those before it. The editor sees none of them, only runtime/authoring.
set(runtime_layers foundation schema shards motion playback effects format api)
file(GLOB runtime_folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/runtime/src ${PROJECT_SOURCE_DIR}/runtime/src/*)
get_property(modules GLOBAL PROPERTY KAKERA_MODULES)

set(above ${runtime_folders})
foreach(layer IN LISTS runtime_layers)
  list(REMOVE_ITEM above ${layer})
  layer_test(runtime.${layer} runtime/src/${layer} ${above} authoring ${modules})
endforeach()
if(above)
  message(FATAL_ERROR "Give runtime/src/${above} a place in runtime_layers.")
endif()
layer_test(runtime.public runtime/include ${runtime_folders} authoring glm nlohmann)
layer_test(runtime.examples runtime/examples ${runtime_folders} authoring)
layer_test(app app ${runtime_folders})

foreach(module IN LISTS modules)
  get_property(uses TARGET kakera_${module} PROPERTY KAKERA_USES)
  set(others ${modules})
  list(REMOVE_ITEM others ${module} ${uses})
  layer_test(${module} editor/${module} ${others} ${runtime_folders})
endforeach()

# This shows that the check can fail: the authoring library does include the runtime's inner headers.
layer_test(CatchesAForbiddenInclude runtime/authoring ${runtime_folders})
set_tests_properties(Layers.CatchesAForbiddenInclude PROPERTIES PASS_REGULAR_EXPRESSION "may not[ \n]+include")
