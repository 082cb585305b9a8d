kakera_test(runtime LINK kakera_authoring)

if(KAKERA_CAN_CHOOSE_AVX2)
  add_test(NAME Kernels.Avx2StaysInItsFile COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    "-DOBJECT=$<FILTER:$<TARGET_OBJECTS:kakera_objects>,INCLUDE,kernels_avx2>" -P ${CMAKE_CURRENT_SOURCE_DIR}/avx2.cmake)
endif()
