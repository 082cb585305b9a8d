uniform mediump sampler2DMS samples;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  result = (texelFetch(samples, at, 0) + texelFetch(samples, at, 1) + texelFetch(samples, at, 2) + texelFetch(samples, at, 3)) / 4.0;
}
