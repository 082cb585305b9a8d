find_package(Qt6 REQUIRED COMPONENTS Gui)
kakera_module(workspace USES platform document importer stage bake audio PUBLIC Qt6::Gui)
set_target_properties(kakera_workspace PROPERTIES AUTOMOC ON)
