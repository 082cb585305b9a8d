# A game's build. With FROM_GIT it fetches Kakera, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(Consumer C CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(Kakera GIT_REPOSITORY ${FROM_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(Kakera)
else()
  find_package(Kakera 0.1 REQUIRED)
  add_executable(shared player.c)
  target_link_libraries(shared PRIVATE kakera::kakera)
endif()

add_executable(static player.cpp)
target_link_libraries(static PRIVATE kakera::static)
