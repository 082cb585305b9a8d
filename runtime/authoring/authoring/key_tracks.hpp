#pragma once

// Checks of keyed fields, and the values of their keys.

#include "schema/key_tracks.hpp"
