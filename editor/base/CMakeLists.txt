kakera_module(base)
