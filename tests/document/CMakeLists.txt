kakera_test(document LINK kakera_workspace)
