# The component "editor", and how CPack makes a .deb of it. scripts/package makes every package.
include(GNUInstallDirs)

block()
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)
  set(share ${CMAKE_INSTALL_DATADIR})
  install(TARGETS kakera-cli kakera-editor kakera-import)
  # The editor reads the manual, so that is not in share/doc, which some systems leave out.
  install(DIRECTORY presets resources/samples docs DESTINATION ${share}/kakera)
  install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${share}/kakera)
  install(FILES runtime/LICENSE DESTINATION ${share}/kakera/runtime)
  install(FILES LICENSE DESTINATION ${share}/doc/kakera RENAME copyright)
  install(FILES resources/desktop/kakera.desktop DESTINATION ${share}/applications)
  install(FILES resources/desktop/kakera.xml DESTINATION ${share}/mime/packages)
  install(FILES resources/icons/kakera.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
endblock()

set(CPACK_PACKAGE_NAME kakera)
set(CPACK_PACKAGE_CONTACT "The Kakera project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Editor for game effects: shatters, explosions, flights and pixel-art rotation")
set(CPACK_PACKAGE_DESCRIPTION "Designers break their own models and export presets that a small runtime plays.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Kakera editor /)
set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "qt6-qpa-plugins, qt6-wayland, qt6-image-formats-plugins, libqt6opengl6, libgl1-mesa-dri, libegl1, libegl-mesa0, libgles2,\
 qt6-svg-plugins | libqt6svg6 (<< 6.5)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-inter")
include(CPack)
