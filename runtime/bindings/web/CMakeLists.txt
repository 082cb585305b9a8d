# Two modules with no JavaScript of Emscripten's. The full one exports the C functions that src/ calls, and no others.
file(GLOB scripts CONFIGURE_DEPENDS src/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(all_scripts "")
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(APPEND all_scripts "${text}")
endforeach()
file(READ ${PROJECT_SOURCE_DIR}/include/kakera/kakera.h header)
string(REGEX MATCHALL "kakera_[a-z_]+\\(" functions "${header}")
list(TRANSFORM functions REPLACE "\\($" "")
set(exports _malloc _free)
foreach(function IN LISTS functions)
  if(all_scripts MATCHES "'${function}'")
    list(APPEND exports _${function})
  endif()
endforeach()

# Every browser since 2021 has these instructions, and they make the code shorter.
set(features -mbulk-memory -mnontrapping-fptoint -msign-ext)
# Safari has had SIMD128 only since 16.4, of 2023. Emscripten makes it from the SSE2 that xsimd writes.
option(KAKERA_WEB_SIMD "Pose shards with SIMD128, if KAKERA_HEADERS has xsimd" ON)
if(KAKERA_WEB_SIMD)
  set(vectors -msimd128 -msse2)
endif()
# A page downloads all of it, so only what runs for each piece in each frame is built for speed. With -Oz, Emscripten
# also forbids inlining, which would make a frame nine times as slow.
target_compile_options(kakera_objects PRIVATE -Oz -sINLINING_LIMIT=0 -fno-rtti -flto ${features})
# Nothing catches here, and the runtime asks nothing of nlohmann_json that would throw, so its messages are left out.
target_compile_definitions(kakera_objects PRIVATE JSON_NOEXCEPTION)
set(kernel_sources motion/kernels playback/flatten)
set(shard_sources effects/explode/breakage_painter)
set(piece_sources motion/tracks motion/trajectories effects/explode/chips effects/explode/dust effects/flight/trails
  effects/shatter/painter effects/shatter/piece_motion playback/shard_painter playback/depth_order
  playback/frame_builder foundation/lens shards/mesh_reader)
function(optimize level)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp" OUTPUT_VARIABLE files)
  set_source_files_properties(${files} TARGET_DIRECTORY kakera_objects PROPERTIES COMPILE_OPTIONS "${level}")
endfunction()
optimize("-Os;${vectors}" ${kernel_sources})
optimize(-O2 ${shard_sources})
optimize(-Os ${piece_sources})

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
function(kakera_module name)
  list(JOIN ARGN "," exported)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE kakera_static)
  target_link_options(${name} PRIVATE -Oz -flto ${features} --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
    -sMALLOC=emmalloc -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=${exported})
endfunction()
kakera_module(kakera-full ${exports})
# Few pages break a mesh of their own as they run, so the rest are spared that code.
list(FILTER exports EXCLUDE REGEX "^_kakera_break_")
kakera_module(kakera ${exports})
