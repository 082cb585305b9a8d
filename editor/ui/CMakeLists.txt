find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)
find_package(muparser REQUIRED)
kakera_module(ui USES platform document importer stage bake audio render exporter workspace
  PUBLIC Qt6::Widgets PRIVATE Qt6::Svg muparser::muparser)
set_target_properties(kakera_ui PROPERTIES AUTOMOC ON)
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(kakera_ui look PREFIX / BASE ${resources} FILES ${icons} ${resources}/theme.qss)
