# The library ships inside games, so only what runs for every shard in every frame is built for speed.
if(MSVC)
  return()
endif()
foreach(library IN LISTS libraries)
  target_compile_options(${library} PRIVATE -ffunction-sections -fdata-sections -fno-math-errno)
  # Built for size, each operator on a vector would be a call, which is slower and no smaller.
  target_compile_definitions(${library} PRIVATE $<$<CONFIG:Release>:GLM_FORCE_INLINE>)
endforeach()
set(smallest -Oz)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  set(smallest -Os)
endif()
set(cold ${sources})
list(FILTER cold EXCLUDE REGEX "/src/shards/(falls|tracks|ballistic)\\.cpp$")
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${smallest}>)

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()
target_link_options(kakera_shared PRIVATE LINKER:--gc-sections LINKER:--as-needed
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  # The static library is left without link-time optimisation, which would tie it to this compiler.
  target_compile_options(kakera_shared PRIVATE -flto -fno-plt -fno-asynchronous-unwind-tables -fno-ident)
  target_link_options(kakera_shared PRIVATE -flto -flto-partition=one ${smallest} -fmerge-all-constants -fno-ident)
  include(CheckLinkerFlag)
  # GNU's linker, since mold 1.10 packs relocations in a way that glibc refuses.
  set(packing -fuse-ld=bfd -Wl,-z,pack-relative-relocs,-z,noseparate-code)
  check_linker_flag(CXX "${packing};-Wl,--fatal-warnings" KAKERA_PACKS_RELOCATIONS)
  if(KAKERA_PACKS_RELOCATIONS)
    target_link_options(kakera_shared PRIVATE ${packing})
  endif()
endif()
