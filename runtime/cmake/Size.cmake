# The library ships inside games, so only what runs for every shard in every frame is built for speed.
if(MSVC)
  return()
endif()
foreach(library IN LISTS libraries)
  target_compile_options(${library} PRIVATE -ffunction-sections -fdata-sections -fno-math-errno)
endforeach()
set(cold ${sources})
list(FILTER cold EXCLUDE REGEX
  "/src/(shards/(falls|tracks|ballistic)|effects/(shard_painter|shatter_motion)|player/flatten)\\.cpp$")
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
target_link_options(kakera_shared PRIVATE LINKER:--gc-sections LINKER:--as-needed
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  # The static library is left without link-time optimisation, which would tie it to this compiler.
  target_compile_options(kakera_shared PRIVATE -flto -fno-plt -fno-asynchronous-unwind-tables)
  target_link_options(kakera_shared PRIVATE -flto -flto-partition=one -Os -ffunction-sections -fmerge-all-constants)
  include(CheckLinkerFlag)
  # GNU's linker, since mold 1.10 packs relocations in a way that glibc refuses.
  set(packing -fuse-ld=bfd -Wl,-z,pack-relative-relocs,-z,noseparate-code)
  check_linker_flag(CXX "${packing};-Wl,--fatal-warnings" KAKERA_PACKS_RELOCATIONS)
  if(KAKERA_PACKS_RELOCATIONS)
    target_link_options(kakera_shared PRIVATE ${packing})
  endif()
endif()
