add_executable(kakera-import main.cpp)
target_link_libraries(kakera-import PRIVATE kakera_importer)
