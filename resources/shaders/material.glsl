// Reads a surface's material at the pixel.
#pragma include color.glsl

in vec2 texel;
in vec4 tint; // With LIT, this and base_color are linear.
uniform vec4 base_color;
uniform vec4 finish; // It holds metallic, roughness, rim and alpha cut-off.
uniform vec4 mixing; // surface.vert says what it holds.
uniform sampler2D base_map;
in float vertex_alpha;

// The piece's tint fades a surface, but never moves the edge of a cut-out.
vec4 surface_color() {
  vec4 color = base_color;
#ifdef BASE_MAP
  vec4 mapped = texture(base_map, texel);
#ifdef LIT
  mapped.rgb = to_linear(mapped.rgb);
#endif
  color *= mapped;
#endif
#ifdef CUTOUT
  if (color.a * vertex_alpha < finish.w) {
    discard;
  }
#endif
  color *= tint;
  color.a = max(clamp(color.a * vertex_alpha, 0.0, 1.0), mixing.x);
  return color;
}

uniform vec3 added_glow; // It is linear light for a lit surface, and sRGB for an unlit one.

#ifdef LIT
in vec3 lit_position;
in vec3 lit_normal;
in float piece_scale;
uniform vec4 eye; // It is a position, or with w of 0 a direction.
uniform vec4 glow; // Its w is the strength of the occlusion map.
uniform vec4 glass; // It holds transmission, index of refraction, thickness and softness.
uniform vec3 absorption; // This is how much of each colour is lost in a metre.
uniform sampler2D normal_map;
uniform sampler2D finish_map;
uniform sampler2D glow_map;
uniform sampler2D occlusion_map;
uniform sampler2D transmission_map;

struct Surface {
  vec3 to_eye;
  vec3 plane; // This is the normal before the normal map. Both are on the eye's side.
  vec3 normal;
  float facing;
  float metallic;
  float roughness;
  float transmission;
  float occlusion;
  vec3 emitted;
};

vec3 bumped(vec3 normal) {
#ifdef NORMAL_MAP
  // The tangents come from how the UVs change across the pixel, so the mesh needs none.
  vec3 along_x = cross(normal, dFdx(lit_position));
  vec3 along_y = cross(dFdy(lit_position), normal);
  float side = dot(along_x, dFdy(lit_position)) < 0.0 ? -1.0 : 1.0;
  vec3 tangent = (along_y * dFdx(texel).x + along_x * dFdy(texel).x) * side;
  vec3 bitangent = (along_y * dFdx(texel).y + along_x * dFdy(texel).y) * side;
  vec3 bump = texture(normal_map, texel).xyz * 2.0 - 1.0;
  float scale = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
  return normalize((tangent * bump.x - bitangent * bump.y) * scale + normal * bump.z);
#else
  return normal;
#endif
}

Surface read_surface() {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 plane = normalize(lit_normal);
  Surface it = Surface(normalize(eye.xyz - lit_position * eye.w), plane * side, bumped(plane) * side, 0.0, finish.x,
                       finish.y, glass.x, 1.0, glow.rgb);
  it.facing = clamp(abs(dot(it.normal, it.to_eye)), 0.0, 1.0);
#ifdef FINISH_MAP
  vec3 mapped = texture(finish_map, texel).rgb;
  it.metallic *= mapped.b;
  it.roughness *= mapped.g;
#endif
#ifdef GLOW_MAP
  it.emitted *= to_linear(texture(glow_map, texel).rgb);
#endif
  it.emitted += added_glow;
#ifdef OCCLUSION_MAP
  it.occlusion = mix(1.0, texture(occlusion_map, texel).r, glow.w);
#endif
#ifdef TRANSMISSION_MAP
  it.transmission *= texture(transmission_map, texel).r;
#endif
  return it;
}

vec3 head_on_reflectance(vec3 albedo, float metallic) {
  float contrast = (glass.y - 1.0) / (glass.y + 1.0);
  return mix(vec3(contrast * contrast), albedo, metallic);
}
#endif
