# CPack reads this once for each generator.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} Kakera editor /)
else()
  set(CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} Kakera sdk /)
  set(CPACK_PACKAGE_FILE_NAME kakera-sdk-${CPACK_PACKAGE_VERSION}-${CPACK_SYSTEM_NAME})
endif()
