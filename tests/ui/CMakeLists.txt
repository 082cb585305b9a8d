find_package(Qt6 REQUIRED COMPONENTS Test)
# Only one window at a time can have the keyboard.
kakera_test(ui OWN_MAIN LINK kakera_ui Qt6::Test PROPERTIES RESOURCE_LOCK display)
add_dependencies(test_ui kakera-import)

add_test(NAME ViewportTools.At200Percent WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND test_ui --gtest_filter=ViewportTools.DrawsOnePixel*:ViewportTools.PaintsShards*)
set_tests_properties(ViewportTools.At200Percent PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2 LABELS ui RESOURCE_LOCK display)
