# Makes kakera::static and, except on the web, kakera::kakera. `libraries` lists their targets.
set(KAKERA_HEADERS "" CACHE PATH "A folder that holds glm/, nlohmann/ and perhaps xsimd/, in place of installed packages")
if(KAKERA_HEADERS)
  if(EXISTS ${KAKERA_HEADERS}/xsimd)
    set(definitions KAKERA_XSIMD)
  endif()
else()
  find_package(nlohmann_json 3.11 REQUIRED)
  find_package(glm REQUIRED)
  set(packages glm::glm nlohmann_json::nlohmann_json)
  # It is optional, so that a game's build that has only the other two keeps working.
  find_package(xsimd QUIET)
  if(xsimd_FOUND)
    list(APPEND packages xsimd)
    set(definitions KAKERA_XSIMD)
  else()
    message(STATUS "Kakera: xsimd was not found, so shards are posed without vector instructions.")
  endif()
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

# One file is built for AVX2, and is used only where the processor has it. The check fails for any other architecture,
# but only because of __builtin_cpu_init: on arm64, Clang merely warns of a feature that it does not know.
# GCC cannot align the stack for it on Windows (bug 54412).
if(definitions AND NOT MSVC AND NOT EMSCRIPTEN AND NOT (WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU))
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles([[int main() { __builtin_cpu_init(); return __builtin_cpu_supports("avx2"); }]]
    KAKERA_CAN_CHOOSE_AVX2)
  if(KAKERA_CAN_CHOOSE_AVX2)
    set(avx2_users src/motion/kernels.cpp src/motion/kernels_avx2.cpp)
    set_property(SOURCE ${avx2_users} APPEND PROPERTY COMPILE_DEFINITIONS KAKERA_AVX2)
    # It is optimised in a debug build too, so that all of it is inlined.
    set_property(SOURCE src/motion/kernels_avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx2 -O2)
  endif()
endif()

# None of these runs for each piece in a frame, so an optimised build makes them small.
if(NOT MSVC AND NOT EMSCRIPTEN)
  set(cold foundation/messages schema/[a-z_]+ "shards/(bond_graph|prisms)"
    "playback/(build_context|hit_list|input_validator|materials)" effects/build_actors
    "effects/explode/(glow_mesh|section_looks)" effects/sound/sound format/[a-z_]+ "api/(preset|state)"
    "api/c/(calls|damage|instances|presets|views)")
  list(JOIN cold "|" cold)
  set(small ${sources})
  list(FILTER small INCLUDE REGEX "/src/(${cold})\\.cpp$")
  # Every byte of a preset passes through the first, and curves and keys are read by the second.
  list(FILTER small EXCLUDE REGEX "/src/schema/(base64|value)\\.cpp$")
  set_property(SOURCE ${small} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
endif()

function(kakera_objects target)
  add_library(${target} OBJECT ${sources})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_definitions(${target} PRIVATE ${definitions} ${ARGN})
  target_include_directories(${target} PRIVATE include src)
  target_include_directories(${target} SYSTEM PRIVATE ${KAKERA_HEADERS})
  target_link_libraries(${target} PRIVATE ${packages})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
  else()
    # Without contraction, every processor gives the same floats.
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections -fno-math-errno -ffp-contract=off)
  endif()
endfunction()

function(kakera_library target type alias objects)
  add_library(${target} ${type} $<TARGET_OBJECTS:${objects}>)
  add_library(kakera::${alias} ALIAS ${target})
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME kakera EXPORT_NAME ${alias} LINKER_LANGUAGE CXX)
  set(libraries ${libraries} ${target} PARENT_SCOPE)
endfunction()

set(libraries)
kakera_objects(kakera_objects)
kakera_library(kakera_static STATIC static kakera_objects)
if(WIN32)
  # The DLL needs objects of its own, or a game that links the static library would export Kakera's functions.
  kakera_objects(kakera_dll_objects KAKERA_EXPORTS)
  kakera_library(kakera_shared SHARED kakera kakera_dll_objects)
  target_compile_definitions(kakera_shared INTERFACE KAKERA_IMPORTS)
  # Windows ignores case, so kakera.dll would be the C# binding's Kakera.dll. And kakera.lib is the DLL's import library.
  set_target_properties(kakera_shared PROPERTIES PREFIX lib)
  set_target_properties(kakera_static PROPERTIES OUTPUT_NAME kakera_static)
elseif(NOT EMSCRIPTEN)
  kakera_library(kakera_shared SHARED kakera kakera_objects)
  set_target_properties(kakera_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(kakera_shared PRIVATE LINKER:--gc-sections LINKER:--as-needed LINKER:-O2 LINKER:-Bsymbolic-functions
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
  # Many templates compile to the same code, and gold can keep one of each.
  include(CheckLinkerFlag)
  set(folding -fuse-ld=gold LINKER:--icf=safe)
  check_linker_flag(CXX "${folding}" KAKERA_LINKER_FOLDS)
  if(KAKERA_LINKER_FOLDS)
    target_link_options(kakera_shared PRIVATE ${folding})
  endif()
endif()
