find_package(Qt6 REQUIRED COMPONENTS Test)
# Only one window at a time can have the keyboard.
kakera_test(ui OWN_MAIN LINK kakera_ui Qt6::Test PROPERTIES RESOURCE_LOCK display)
add_dependencies(test_ui kakera-import)
