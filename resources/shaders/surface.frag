// Shades every surface but refracting glass. With BEHIND_GLASS, it gives light for that glass to refract.
#pragma include material.glsl
#pragma include light.glsl
#pragma include depth.glsl
out vec4 result;

#ifdef LIT
vec4 metal_rough(vec4 color, Surface it) {
  vec3 head_on = head_on_reflectance(color.rgb, it.metallic);
  vec2 terms = reflectance_terms(it.facing, it.roughness);
  vec3 coat = specular_albedo(head_on_reflectance(color.rgb, 0.0), terms);
  vec3 mirrored = mix(coat, specular_albedo(color.rgb, terms), it.metallic);
  vec3 diffuse = color.rgb * (1.0 - it.metallic) * (1.0 - coat);
  float open = openness();
  // A rough surface mirrors what lies nearer to its normal.
  vec3 way = mix(reflect(-it.to_eye, it.normal), it.normal, it.roughness * it.roughness * it.roughness);
  vec3 sky = diffuse * sky_diffuse(it.normal) + mirrored * sky_specular(way, it.roughness);
  vec3 sun = diffuse * max(dot(it.normal, to_sun), 0.0) + sun_specular(it.normal, it.to_eye, head_on, it.roughness);
  vec3 light = sky * (it.occlusion * open) + sun * sun_light * sunlight_at(lit_position, it.plane, true) + it.emitted;
  return vec4(to_shown(light), 1.0) * color.a;
}

vec4 rim_glass(vec4 color, Surface it) {
  float grazing = 1.0 - it.facing;
  float alpha = color.a * clamp(grazing * (1.0 - finish.z) + finish.z, 0.0, 1.0);
  vec3 body = color.rgb * (sky_diffuse(it.normal) + sun_light * (0.15 + 0.5 * abs(dot(it.normal, to_sun)))) + it.emitted;
  vec3 mirrored = sky_specular(reflect(-it.to_eye, it.normal), 0.1) * (0.06 + 0.5 * grazing * grazing * grazing) +
                  sun_light * sun_specular(it.normal, it.to_eye, vec3(0.04), 0.2);
  vec3 shine = to_shown(mirrored * (gl_FrontFacing ? 1.0 : 0.35)) * tint.a;
  return vec4(min(to_shown(body) * alpha + shine, 1.0), alpha);
}

// Pixel art keeps the artist's own colours, and so is not tone mapped.
vec4 banded(vec4 color, Surface it) {
  float band = min(floor((0.5 + 0.5 * dot(it.normal, to_sun)) * (mixing.z + 0.6)), mixing.z - 1.0) / max(mixing.z - 1.0, 1.0);
  vec3 shade = mix(vec3(0.5, 0.46, 0.64), vec3(1.08), mixing.z > 1.0 ? band : 1.0);
  return vec4(to_srgb(color.rgb) * shade + to_srgb(it.emitted), 1.0) * color.a;
}

// Light scatters through dust, so its far side is not dark.
vec4 particle(vec4 color, Surface it) {
  float sunward = 0.5 + 0.5 * dot(it.normal, to_sun);
  vec3 light = color.rgb * (sky_diffuse(it.normal) + sun_light * (0.12 + 0.75 * sunward * sunward)) + it.emitted;
#ifdef SOFT_EDGES
  vec2 uv = gl_FragCoord.xy * pixel_scale;
  color.a *= smoothstep(0.0, glass.w, distance(position_at(uv, solid_depth_here()), position_at(uv, gl_FragCoord.z)));
#endif
  return vec4(to_shown(light), 1.0) * color.a;
}
#endif

void main() {
  vec4 color = surface_color();
#ifdef LIT
  result = SHADING(color, read_surface());
#else
  result = vec4(min(color.rgb + added_glow, 1.0), 1.0) * color.a;
#endif
#ifdef BEHIND_GLASS
  float nearest_glass = glass_depth_here();
  if (gl_FragCoord.z > solid_depth_here() || (nearest_glass < 1.0 && gl_FragCoord.z < nearest_glass)) {
    discard;
  }
  result.rgb = to_linear(result.rgb / max(result.a, 0.01)) * result.a;
#endif
  result.a *= 1.0 - mixing.y;
}
