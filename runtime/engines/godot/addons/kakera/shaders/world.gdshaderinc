// A draw in the game's world. It only describes the surface, and Godot lights it as it does a StandardMaterial3D.
#include "color.gdshaderinc"
#include "material.gdshaderinc"
#include "pieces.gdshaderinc"

#ifdef HAS_BASE_MAP
uniform sampler2D base_map : source_color, SAMPLING;
#endif
#ifdef HAS_EMISSIVE_MAP
uniform sampler2D emissive_map : source_color, SAMPLING;
#endif
#ifdef HAS_NORMAL_MAP
uniform sampler2D normal_map : SAMPLING;
#endif
#ifdef HAS_METAL_ROUGHNESS_MAP
uniform sampler2D metal_roughness_map : SAMPLING;
#endif
#ifdef HAS_OCCLUSION_MAP
uniform sampler2D occlusion_map : SAMPLING;
#endif
#ifdef HAS_TRANSMISSION_MAP
uniform sampler2D transmission_map : SAMPLING;
#endif
#ifdef REFRACTS
uniform sampler2D screen : hint_screen_texture, repeat_disable, filter_linear_mipmap;
varying float piece_scale;
#endif
#ifdef SOFT
uniform sampler2D depths : hint_depth_texture, repeat_disable, filter_nearest;
#endif

varying float fade;
varying flat vec3 added_glow;

// The Compatibility renderer takes a surface's colours as sRGB, and the others as linear light.
vec3 for_renderer(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return color;
#else
	return to_linear(color);
#endif
}

// The same for a factor that multiplies linear light.
vec3 factor_for_renderer(vec3 factor) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow(max(factor, 0.0), vec3(1.0 / 2.2));
#else
	return factor;
#endif
}

// Glow adds to what a lit surface emits as linear light, and to an unlit one's colour as sRGB.
vec3 with_glow(vec3 color, vec3 glow) {
#if defined(LIT) && CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return to_srgb(to_linear(color) + to_linear(glow));
#elif defined(LIT)
	return color + to_linear(glow);
#elif CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return min(color + glow, 1.0);
#else
	return to_linear(min(to_srgb(color) + glow, 1.0));
#endif
}

void vertex() {
#ifdef WHOLE
	Posed posed = pose_model((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, MODEL_NORMAL_MATRIX * NORMAL, UV, COLOR, INSTANCE_ID);
#else
	Posed posed = pose_vertex(VERTEX, NORMAL, UV, COLOR, UV2);
#endif
	vec3 place = IN_SHADOW_PASS ? posed.solid_position : posed.position;
	VERTEX = posed.shown ? (VIEW_MATRIX * vec4(place, 1.0)).xyz : vec3(0.0);
	NORMAL = mat3(VIEW_MATRIX) * posed.normal;
	UV = posed.uv;
#ifdef LIT
	// Godot gives a model's linear vertex colours to every renderer as they are, and shards must match the model.
	vec3 own_color = to_linear(posed.color.rgb);
#else
	vec3 own_color = for_renderer(posed.color.rgb);
#endif
	COLOR = vec4(own_color * for_renderer(posed.tint.rgb) * for_renderer(base_color.rgb), posed.color.a * base_color.a);
	fade = posed.tint.a;
	added_glow = header(7).rgb;
#ifdef REFRACTS
	piece_scale = posed.scale;
#endif
}

// The tangents come from how the UVs change across the pixel, so the mesh needs none.
vec3 bumped(vec3 normal, vec3 place, vec2 uv, vec3 bump) {
	vec3 across_y = cross(dFdy(place), normal);
	vec3 across_x = cross(normal, dFdx(place));
	float side = dot(across_y, dFdx(place)) < 0.0 ? -1.0 : 1.0;
	vec3 tangent = (across_y * dFdx(uv).x + across_x * dFdy(uv).x) * side;
	vec3 bitangent = (across_y * dFdx(uv).y + across_x * dFdy(uv).y) * side;
	// A model with no UVs has no tangents, and keeps its own normal.
	float longest = max(length(tangent), length(bitangent));
	return longest > 0.0 ? normalize((tangent * bump.x - bitangent * bump.y) / longest + normal * bump.z) : normal;
}

vec2 on_screen(mat4 projection, vec3 place) {
	vec4 clip = projection * vec4(place, 1.0);
	return 0.5 * clip.xy / clip.w;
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
	float alpha = color.a * fade;
#ifndef LIT
	ALBEDO = unshaded_albedo(with_glow(color.rgb, added_glow));
#else
	ALBEDO = color.rgb;
	METALLIC = metallic;
	ROUGHNESS = roughness;
	EMISSION = for_renderer(emissive.rgb) * factor_for_renderer(vec3(emissive_strength));
#ifdef HAS_EMISSIVE_MAP
	EMISSION *= texture(emissive_map, uv).rgb;
#endif
	EMISSION = with_glow(EMISSION, added_glow);
#ifdef HAS_METAL_ROUGHNESS_MAP
	vec3 finish = texture(metal_roughness_map, uv).rgb;
	METALLIC *= finish.b;
	ROUGHNESS *= finish.g;
#endif
#ifdef HAS_OCCLUSION_MAP
	AO = mix(1.0, texture(occlusion_map, uv).r, occlusion_strength);
#endif
#ifdef HAS_NORMAL_MAP
	NORMAL = bumped(NORMAL, VERTEX, UV, texture(normal_map, uv).xyz * 2.0 - 1.0);
#endif
#endif

#ifdef RIM_GLASS
	// Only the body of the glass is thinned, so that its reflections keep their strength.
	alpha *= rim_alpha(dot(NORMAL, VIEW), rim);
	ALBEDO *= alpha;
	EMISSION *= alpha;
	METALLIC *= fade;
	SPECULAR = 0.5 * fade;
#endif

#ifdef REFRACTS
	float clear = transmission * (1.0 - METALLIC);
#ifdef HAS_TRANSMISSION_MAP
	clear *= texture(transmission_map, uv).r;
#endif
	float head_on = pow((ior - 1.0) / (ior + 1.0), 2.0);
	float mirrored = mix(head_on, 1.0, pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 5.0));
	float way = thickness * piece_scale;
	vec3 exit = VERTEX + refract(-VIEW, NORMAL, 1.0 / ior) * way;
	vec2 bent = SCREEN_UV + on_screen(PROJECTION_MATRIX, exit) - on_screen(PROJECTION_MATRIX, VERTEX);
	vec3 passed = vec3(clear * (1.0 - mirrored));
	if (attenuation_distance > 0.0) {
		passed *= pow(max(to_linear(attenuation_color.rgb), 1e-4), vec3(way / attenuation_distance));
	}
	EMISSION += textureLod(screen, bent, 7.0 * ROUGHNESS).rgb * color.rgb * factor_for_renderer(passed);
	ALBEDO *= factor_for_renderer(vec3(1.0 - clear));
	SPECULAR = min(sqrt(head_on / 0.16), 1.0);
#endif

#ifdef SOFT
	vec3 behind = vec3(SCREEN_UV * 2.0 - 1.0, textureLod(depths, SCREEN_UV, 0.0).r);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	behind.z = behind.z * 2.0 - 1.0;
#endif
	vec4 seen = INV_PROJECTION_MATRIX * vec4(behind, 1.0);
	alpha *= clamp((VERTEX.z - seen.z / seen.w) / softness, 0.0, 1.0);
#endif

#ifdef BLENDED
	ALPHA = alpha;
#endif
}
