kakera_test(shards LINK kakera_authoring)
