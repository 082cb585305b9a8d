// The low-resolution world or its flights, in whole pixels, with its outline and palette.
#pragma include palette.glsl
out vec4 result;
uniform sampler2D small_picture;
uniform vec4 cells;
uniform vec4 outline;

vec4 small_at(ivec2 cell) { return texelFetch(small_picture, clamp(cell, ivec2(0), textureSize(small_picture, 0) - 1), 0); }

void main() {
  ivec2 cell = ivec2(floor((gl_FragCoord.xy - cells.xy) / cells.z)) + textureSize(small_picture, 0) / 2;
  vec4 color = small_at(cell);
  float beside = max(max(small_at(cell + ivec2(1, 0)).a, small_at(cell - ivec2(1, 0)).a),
                     max(small_at(cell + ivec2(0, 1)).a, small_at(cell - ivec2(0, 1)).a));
  if (color.a < 0.5 && beside > 0.9) {
    color += vec4(outline.rgb, 1.0) * outline.a * (1.0 - color.a);
  }
  result = color.a > 0.01 ? vec4(in_palette(color.rgb / color.a) * color.a, color.a) : color;
}
