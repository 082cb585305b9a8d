// Poses a vertex from the frame's texture. src/frame_texture.hpp in the add-on's source describes it.
uniform highp sampler2D pieces : filter_nearest, repeat_disable;
uniform int draw_index;
uniform int first_copy;

struct Posed {
	bool shown;
	vec3 position;
	vec3 solid_position;
	vec3 normal;
	vec2 uv;
	vec4 color;
	vec4 tint;
	float scale;
};

vec4 texel_at(int index) {
	return texelFetch(pieces, ivec2(index & 255, index >> 8), 0);
}

vec4 header(int row) {
	return texel_at(8 * draw_index + row);
}

// A point times this, from the right, is the posed point.
mat4 pose_at(int index) {
	return mat4(texel_at(index), texel_at(index + 1), texel_at(index + 2), vec4(0.0, 0.0, 0.0, 1.0));
}

// `ids` holds the vertex's piece and its index in the mesh.
Posed pose_vertex(vec3 position, vec3 normal, vec2 uv, vec4 color, vec2 ids) {
	ivec4 starts = ivec4(header(0));
	ivec4 counts = ivec4(header(1));
	ivec2 own = ivec2(round(ids));
	int piece = own.x;
	bool shown = true;
	if (counts.x >= 0) {
		shown = own.y >= counts.y && own.y <= counts.z;
		int at = counts.x + 4 * min(own.y, counts.z);
		vec4 first = texel_at(at);
		vec4 second = texel_at(at + 1);
		position = first.xyz;
		piece = int(first.w);
		normal = second.xyz;
		uv = vec2(second.w, texel_at(at + 2).x);
		color = texel_at(at + 3);
	}
	shown = shown && piece < counts.w;
	piece = min(piece, counts.w - 1);
	if (starts.w >= 0) {
		shown = shown && dot(texel_at(starts.w + (piece >> 2)), vec4(equal(ivec4(piece & 3), ivec4(0, 1, 2, 3)))) > 0.5;
	}
	mat4 solid = pose_at(starts.y + 3 * piece);
	float scale = max(length(solid[0].xyz), 1e-20);
	vec3 x = solid[0].xyz / scale;
	vec3 y = solid[1].xyz / scale;
	vec3 z = solid[2].xyz / scale;
	vec3 turned = normalize(normal * mat3(cross(y, z), cross(z, x), cross(x, y)) + 1e-12);
	vec3 drawn = (vec4(position, 1.0) * pose_at(starts.x + 3 * piece)).xyz;
	return Posed(shown, drawn, (vec4(position, 1.0) * solid).xyz, turned, uv + header(2).xy, color, texel_at(starts.z + piece), scale);
}

// For a model that a GLB gave. Its vertex colours are linear, and the runtime's are sRGB.
Posed pose_model(vec3 position, vec3 normal, vec2 uv, vec4 color, int copy) {
	return pose_vertex(position, normal, uv, vec4(to_srgb(color.rgb), color.a), vec2(float(first_copy + copy), 0.0));
}
