in vec2 texel;
in vec4 tint;
uniform vec4 base_color;
uniform vec4 glow;
uniform vec4 finish; // Metallic, roughness, rim and alpha cut-off.
uniform vec4 mixing;
uniform sampler2D base_map;

#ifdef LIT
in vec3 lit_place;
in vec3 lit_normal;
uniform vec4 eye; // A place, or with w of 0 a direction.
uniform sampler2D normal_map;
uniform sampler2D finish_map;

// What shiny things mirror: the sky, and lamps such as a photographer would set up for glass.
vec3 linear_surroundings(vec3 way, float roughness) {
  float soft = 0.03 + roughness * roughness * 0.9;
  vec3 color = to_linear(mix(ground, sky_color(way.y), smoothstep(-soft, soft, way.y))) + 0.1 * roughness + 0.03;
  float key = smoothstep(0.9 - soft, 0.93 + soft, dot(way, to_sun));
  float strip = smoothstep(0.2 + soft, 0.12 - soft, abs(way.z + 0.25)) * smoothstep(-0.35 - soft, soft, way.y);
  float rear = smoothstep(0.9 - soft, 0.97 + soft, dot(way, vec3(0.55, 0.3, 0.78)));
  return color + to_linear(sun) * (key * 5.0 + rear * 1.6) + vec3(0.55, 0.75, 1.0) * strip * 1.5 * (1.0 - 0.7 * roughness);
}

vec3 bumped(vec3 normal) {
#ifdef NORMAL_MAP
  // The tangents come from how the UVs change across the pixel, so the mesh needs none.
  vec3 along_x = cross(normal, dFdx(lit_place));
  vec3 along_y = cross(dFdy(lit_place), normal);
  float side = dot(along_x, dFdy(lit_place)) < 0.0 ? -1.0 : 1.0;
  vec3 tangent = (along_y * dFdx(texel).x + along_x * dFdy(texel).x) * side;
  vec3 bitangent = (along_y * dFdx(texel).y + along_x * dFdy(texel).y) * side;
  vec3 bump = texture(normal_map, texel).xyz * 2.0 - 1.0;
  float scale = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
  return normalize((tangent * bump.x - bitangent * bump.y) * scale + normal * bump.z);
#else
  return normal;
#endif
}

vec4 shaded(vec4 color) {
  vec3 to_eye = normalize(eye.xyz - lit_place * eye.w);
  vec3 normal = bumped(normalize(lit_normal)) * (gl_FrontFacing ? 1.0 : -1.0);
  float metallic = finish.x;
  float roughness = finish.y;
#ifdef FINISH_MAP
  vec3 mapped = texture(finish_map, texel).rgb;
  metallic *= mapped.b;
  roughness *= mapped.g;
#endif
  float facing = abs(dot(normal, to_eye));
  float grazing = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
  float sunlit = max(dot(normal, to_sun), 0.0);
  vec3 albedo = to_linear(color.rgb);

#ifdef GLASS
  float alpha = color.a * clamp((1.0 - facing) * (1.0 - finish.z) + finish.z, 0.0, 1.0);
  vec3 body = albedo * (0.42 + 0.6 * abs(dot(normal, to_sun))) + to_linear(glow.rgb);
  vec3 mirrored = linear_surroundings(reflect(-to_eye, normal), 0.1) * (0.11 + 0.5 * grazing) * (gl_FrontFacing ? 1.0 : 0.35);
  vec3 shine = to_shown(mirrored) * mirrored / (mirrored + 0.12) * tint.a;
  return vec4(min(to_shown(body) * alpha + shine, 1.0), alpha);
#else
  if (mixing.z > 0.0) {
    float band = min(floor((0.5 + 0.5 * dot(normal, to_sun)) * (mixing.z + 0.6)), mixing.z - 1.0) / max(mixing.z - 1.0, 1.0);
    return vec4(color.rgb * mix(vec3(0.5, 0.46, 0.64), vec3(1.08), mixing.z > 1.0 ? band : 1.0) + glow.rgb, 1.0) * color.a;
  }
  vec3 ambient = mix(to_linear(ground) * 0.8 + 0.11, to_linear(horizon) * 0.35 + 0.25, normal.y * 0.5 + 0.5);
  vec3 fill = vec3(0.13, 0.17, 0.25) * max(dot(normal, vec3(0.82, 0.2, -0.54)), 0.0);
  vec3 light = albedo * (1.0 - 0.65 * metallic) * (ambient + fill + to_linear(sun) * sunlit * 0.85);
  vec3 mirror = mix(vec3(0.035 + 0.3 * grazing * (1.0 - roughness)), albedo * 0.7, metallic);
  light += mirror * linear_surroundings(reflect(-to_eye, normal), roughness) * (1.0 - 0.6 * roughness) + to_linear(glow.rgb);
  return vec4(to_shown(min(light, 1.0)), 1.0) * color.a;
#endif
}
#endif

void main() {
  vec4 color = base_color;
#ifdef BASE_MAP
  color *= texture(base_map, texel);
#endif
#ifdef CUTOUT
  if (color.a < finish.w) {
    discard;
  }
#endif
#if defined(SHADOW) && defined(GLASS)
  result = vec4(0.3 * color.a * tint.a);
#elif defined(SHADOW)
  result = vec4(max(color.a, mixing.x) * tint.a);
#else
  color *= tint;
  color.a = max(color.a, mixing.x);
#ifdef LIT
  result = shaded(color);
#else
  result = vec4(color.rgb, 1.0) * color.a;
#endif
  result.a *= 1.0 - mixing.y;
#endif
}
