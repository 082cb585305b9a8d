#include "measuring.hpp"
void kakera::bench::window() {}
