kakera_test(render OWN_MAIN LINK kakera_exporter kakera_render kakera_example_game)
add_dependencies(test_render kakera-import)
