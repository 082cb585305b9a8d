add_executable(kakera-shard-corners shard_corners.cpp)
target_link_libraries(kakera-shard-corners PRIVATE kakera::kakera)
