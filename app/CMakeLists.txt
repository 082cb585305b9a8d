kakera_add_folders()
add_custom_target(programs DEPENDS kakera-cli kakera-editor)
