kakera_test(base LINK kakera_base)
