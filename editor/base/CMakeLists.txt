find_package(Threads REQUIRED)
kakera_module(base PUBLIC Threads::Threads)
