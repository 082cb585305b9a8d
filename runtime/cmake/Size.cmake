# The library ships inside games, so only what runs for every shard in every frame is built for speed.
if(NOT MSVC)
  target_compile_options(kakera_objects PRIVATE -ffunction-sections -fdata-sections -fno-math-errno)
  set(cold ${sources})
  list(FILTER cold EXCLUDE REGEX
    "/src/(shards/(falls|tracks|ballistic|rubble)|effects/(shard_painter|shatter_motion)|player/flatten)\\.cpp$")
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()
