kakera_test(fracture LINK kakera_fracture)
