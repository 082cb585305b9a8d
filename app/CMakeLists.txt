kakera_add_folders()
