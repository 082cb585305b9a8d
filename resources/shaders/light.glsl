// Goes before every fragment shader. Colours are sRGB unless their name says linear, and results are premultiplied.
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 ground;
uniform vec3 sun;
out vec4 result;

// surface.vert casts shadows along this too.
const vec3 to_sun = vec3(-0.42, 0.78, 0.464);

// A gamma of 2 is close enough for shading, and far cheaper without a GPU.
vec3 to_linear(vec3 color) { return color * color; }
vec3 to_shown(vec3 linear_color) { return sqrt(linear_color); }

vec3 sky_color(float height) {
  float rest = 1.0 - clamp(height, 0.0, 1.0);
  return mix(zenith, horizon, rest * rest * rest * rest * rest);
}

#ifdef PALETTE
uniform sampler2D palette;

vec3 in_palette(vec3 color) {
  vec3 best = color;
  float least = 100.0;
  for (int i = 0; i < textureSize(palette, 0).x; ++i) {
    vec3 entry = texelFetch(palette, ivec2(i, 0), 0).rgb;
    float away = dot((entry - color) * (entry - color), vec3(0.3, 0.55, 0.15));
    best = away < least ? entry : best;
    least = min(away, least);
  }
  return best;
}
#else
vec3 in_palette(vec3 color) { return color; }
#endif
