// The sky, and with FLOOR an endless floor with its grid and shadows, found by casting each pixel's ray.
in vec2 spot;
uniform vec4 eye; // w is 0 for an orthographic camera.
uniform vec3 ahead;
uniform vec3 across;
uniform vec3 upward;
uniform mat4 to_clip;
uniform vec4 shadow_area;
uniform float grid;
uniform vec4 cells; // The picture's centre and, for pixel art, the size of a pixel.
uniform sampler2D shadows;

float lines(vec2 place, vec2 blur) {
  vec2 nearness = clamp(1.0 - abs(fract(place - 0.5) - 0.5) / blur, 0.0, 1.0) * clamp(1.0 - blur * 5.0, 0.0, 1.0);
  return max(nearness.x, nearness.y);
}

void main() {
  float cell = max(cells.z, 1.0);
  vec2 pixel = floor((gl_FragCoord.xy - cells.xy) / cell);
  vec2 at = cells.z > 0.0 ? (pixel + 0.5) * cell / cells.xy : spot;
  vec3 aside = across * at.x + upward * at.y;
  vec3 way = ahead + aside * eye.w;
  vec3 color = sky_color(eye.w > 0.0 ? way.y * inversesqrt(dot(way, way)) : 0.25 + 0.2 * at.y);
  gl_FragDepth = 1.0;

#ifdef FLOOR
  vec3 from = eye.xyz + aside * (1.0 - eye.w);
  float along = (shadow_area.w - from.y) / min(way.y, -1e-6);
  vec3 place = from + way * along;
  vec2 near = (place.xz - shadow_area.xy) / shadow_area.z;
  float away = dot(near, near);
  vec3 lit = ground * (0.9 + 0.42 / (1.0 + 2.2 * away));

  if (grid > 0.0) {
    vec2 squares = place.xz / grid;
    // How much floor a pixel covers, from the ray's slope, since neighbouring pixels may share a cell.
    vec3 right = across * cell / cells.x * mix(1.0, along, eye.w);
    vec3 up = upward * cell / cells.y * mix(1.0, along, eye.w);
    vec2 blur = (abs(right.xz - way.xz * right.y / way.y) + abs(up.xz - way.xz * up.y / way.y)) / grid;
    lit += (0.075 * lines(squares, blur) + 0.03 * lines(squares * 4.0, blur * 4.0)) / (1.0 + 0.6 * away);
  }
  vec2 texel = near * 0.5 + 0.5;
  const float soft = 0.0013;
  float shade = textureLod(shadows, texel + vec2(soft, 0.4 * soft), 0.0).a + textureLod(shadows, texel - vec2(soft, 0.4 * soft), 0.0).a;
  lit *= 1.0 - 0.26 * shade * clamp(8.0 - 8.0 * max(abs(near.x), abs(near.y)), 0.0, 1.0);

  if (way.y < 0.0 && (along > 0.0 || eye.w == 0.0)) {
    color = mix(color, lit, 1.0 / (1.0 + 0.02 * away * eye.w));
    // A little low, so that what lies flat on the floor is not eaten by it.
    vec4 clip = to_clip * vec4(place + way * (0.004 * shadow_area.z), 1.0);
    gl_FragDepth = clamp(clip.z / clip.w * 0.5 + 0.5, 0.0, 1.0);
  }
#endif
  // Dither hides the bands of a dark gradient.
  result = vec4(in_palette(color + (fract(dot(pixel, vec2(0.7549, 0.5698))) - 0.5) / 255.0), 1.0);
}
