function(released_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE kakera::kakera)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
endfunction()

# The C API is promised as compiled, so these see the header of their own release and link today's library.
foreach(program player calls)
  released_program(released_v1_${program}_c v1/${program}.c)
  target_include_directories(released_v1_${program}_c BEFORE PRIVATE v1/include)
endforeach()
add_test(NAME Released.CallsInC COMMAND released_v1_calls_c)
released_program(released_v2_calls_c v2/calls.c)
target_include_directories(released_v2_calls_c BEFORE PRIVATE v2/include)
add_test(NAME Released.CallsInCOfVersion2 COMMAND released_v2_calls_c)

# Both APIs are promised as source, so these see today's headers.
released_program(released_v1_player_cpp v1/player.cpp)
released_program(released_v1_calls_recompiled v1/calls.c)
add_test(NAME Released.CallsInCRecompiled COMMAND released_v1_calls_recompiled)
