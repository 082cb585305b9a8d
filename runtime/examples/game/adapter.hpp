#pragma once

#include <SDL_opengl.h>

#include <kakera/kakera.hpp>

/// Draws one layer of a frame with plain OpenGL. `textures` holds one for each of the preset's slots.
void draw_layer(const kakera::Triangles& triangles, kakera::Layer layer, const kakera::View& view,
                std::span<const GLuint> textures);
