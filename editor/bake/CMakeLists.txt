kakera_module(bake USES base document importer stage fracture simulate)
