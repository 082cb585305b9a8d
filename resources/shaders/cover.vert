// A quad over the whole target.
in vec3 place;
out vec2 spot;

void main() {
  spot = place.xy * 2.0;
  gl_Position = vec4(spot, 0.0, 1.0);
}
