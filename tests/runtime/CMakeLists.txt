kakera_test(runtime LINK kakera_authoring)
