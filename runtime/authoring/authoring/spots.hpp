#pragma once

// Which shards the spots that a designer has picked stand for.

#include "shards/spots.hpp"
