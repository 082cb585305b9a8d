// A draw in an overlay. The runtime's own matrix projects it, and the overlay's picture holds premultiplied sRGB.
// An overlay is outside the game's world and its lights, so lit things get one sun and an even fill.
#include "color.gdshaderinc"
#include "material.gdshaderinc"
#include "pieces.gdshaderinc"

#ifdef HAS_BASE_MAP
uniform sampler2D base_map : SAMPLING;
#endif
#ifdef HAS_EMISSIVE_MAP
uniform sampler2D emissive_map : SAMPLING;
#endif
uniform vec3 to_sun = vec3(-0.448, 0.743, 0.497);
uniform vec3 to_eye = vec3(0.0, 0.0, 1.0);
uniform float light_bands;
// The picture of the pixel-art look reaches a little beyond the viewport.
uniform vec2 zoom = vec2(1.0);

varying float fade;
varying flat vec3 added_glow;
varying vec3 lit_normal;
varying flat vec3 sight;

void vertex() {
#ifdef WHOLE
	Posed posed = pose_model((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, MODEL_NORMAL_MATRIX * NORMAL, UV, COLOR, INSTANCE_ID);
#else
	Posed posed = pose_vertex(VERTEX, NORMAL, UV, COLOR, UV2);
#endif
	vec4 clip = mat4(header(3), header(4), header(5), header(6)) * vec4(posed.position, 1.0);
	// The overlay's camera is orthographic and sees from 1 to 3 deep. Going through its matrix gives each renderer's
	// own depth range and its own way up. The picture is drawn bottom row first, as Kakera's editor draws it, so that
	// edges are smoothed from the same samples.
	POSITION = PROJECTION_MATRIX * vec4(0.0, 0.0, -2.0 * clip.w - clip.z, clip.w);
	POSITION.xy = clip.xy * zoom * vec2(1.0, -sign(PROJECTION_MATRIX[1][1]));
	POSITION = posed.shown ? POSITION : vec4(0.0, 0.0, 0.0, 1.0);
	UV = posed.uv;
	COLOR = posed.color * base_color * vec4(posed.tint.rgb, 1.0);
	fade = posed.tint.a;
	added_glow = header(7).rgb;
	// With no solid poses, a piece on the HUD is lit in the HUD's own space, which is mirrored.
	bool in_pixels = header(2).w > header(2).z;
	lit_normal = posed.normal * (in_pixels ? vec3(-1.0, 1.0, -1.0) : vec3(1.0));
	sight = in_pixels ? vec3(0.0, 0.0, 1.0) : to_eye;
}

// The Khronos PBR Neutral tone mapping, under which the effect was previewed.
vec3 tone_mapped(vec3 light) {
	float darkest = min(light.r, min(light.g, light.b));
	light -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
	float brightest = max(light.r, max(light.g, light.b));
	if (brightest < 0.76) {
		return light;
	}
	float top = 1.0 - 0.0576 / (brightest - 0.52);
	return mix(vec3(top), light * top / brightest, 1.0 / (1.0 + 0.15 * (brightest - top)));
}

// The colour is sRGB, and the glow is linear light.
vec3 lit(vec3 color, vec3 glow, vec3 normal, vec3 toward_eye) {
	float sunlit = dot(normal, to_sun);
	if (light_bands > 0.5) {
		float band = min(floor((0.5 + 0.5 * sunlit) * (light_bands + 0.6)) / max(light_bands - 1.0, 1.0), 1.0);
		return color * mix(vec3(0.5, 0.46, 0.64), vec3(1.08), light_bands > 1.5 ? band : 1.0) + to_srgb(glow);
	}
	vec3 albedo = to_linear(color);
	float glint = pow(max(dot(normal, normalize(to_sun + toward_eye)), 0.0), mix(90.0, 4.0, roughness)) * (1.0 - roughness);
	vec3 diffuse = albedo * (0.27 + 0.08 * normal.y + 0.7 * max(sunlit, 0.0));
	return to_srgb(tone_mapped(diffuse + mix(vec3(0.2), albedo, metallic) * glint + glow));
}

void fragment() {
	vec2 uv = wrapped(UV);
	vec4 color = COLOR;
#ifdef HAS_BASE_MAP
	color *= texture(base_map, uv);
#endif
#ifdef CUTOUT
	if (color.a < alpha_cutoff) {
		discard;
	}
#endif
#ifdef LIT
	vec3 normal = normalize(lit_normal) * (FRONT_FACING ? -1.0 : 1.0);
	vec3 glow = to_linear(emissive.rgb) * emissive_strength;
#ifdef HAS_EMISSIVE_MAP
	glow *= to_linear(texture(emissive_map, uv).rgb);
#endif
	color.rgb = lit(color.rgb, glow + to_linear(added_glow), normal, sight);
#else
	color.rgb += added_glow;
#endif
#ifdef RIM_GLASS
	color.a *= rim_alpha(dot(normal, sight), rim);
#endif
#ifdef REFRACTS
	color.a *= rim_alpha(dot(normal, sight), 1.0 - 0.7 * transmission);
#endif
#ifdef BLENDED
	float alpha = color.a * fade;
#else
	float alpha = 1.0;
#endif
	ALBEDO = unshaded_albedo(clamp(color.rgb, 0.0, 1.0) * alpha);
#ifdef ADDITIVE
	ALPHA = 0.0;
#else
	ALPHA = alpha;
#endif
}
