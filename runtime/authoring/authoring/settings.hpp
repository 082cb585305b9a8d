#pragma once

// The settings structs of the preset's actors, and of the effects whose fields the editor reads.

#include "effects/explode/debris_settings.hpp"
#include "effects/explode/settings.hpp"
#include "effects/flight/settings.hpp"
#include "effects/shatter/settings.hpp"
#include "effects/sound/settings.hpp"
#include "playback/actor_settings.hpp"
#include "playback/preset_settings.hpp"
