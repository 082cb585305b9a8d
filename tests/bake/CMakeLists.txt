kakera_test(bake LINK kakera_bake)
add_dependencies(test_bake kakera-import)
