find_package(Qt6 REQUIRED COMPONENTS Test)
kakera_test(ui OWN_MAIN LINK kakera_ui Qt6::Test)
add_dependencies(test_ui kakera-import)
