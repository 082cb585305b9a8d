# The component "sdk": libraries, headers, and what find_package and pkg-config need. It can be moved once installed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Kakera)
install(TARGETS ${libraries} EXPORT Kakera COMPONENT sdk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT sdk)
install(EXPORT Kakera NAMESPACE kakera:: FILE KakeraConfig.cmake DESTINATION ${package_folder} COMPONENT sdk)
write_basic_package_version_file(KakeraConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/KakeraConfigVersion.cmake DESTINATION ${package_folder} COMPONENT sdk)

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/kakera.pc.in kakera.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kakera.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT sdk)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kakera-sdk COMPONENT sdk)
install(DIRECTORY examples bindings DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kakera-sdk COMPONENT sdk
  PATTERN node_modules EXCLUDE PATTERN test EXCLUDE)
