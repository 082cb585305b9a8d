@tool
extends RefCounted
## Turns the bytes of a preset's files into resources. Damaged ones give null.

## The material of a surface of a model has this meta, which is its index among the model's.
const SURFACE_META := &"kakera_surface"

## What the add-on takes from the stage, for a preset that was written with none.
const _PLAIN_STAGE := {
	"camera_position": [2.2, 1.7, 4.2],
	"look_at": [0.0, 0.6, 0.0],
	"fov_y": 40.0,
	"ortho_height": 0.0,
	"floor": true,
	"floor_height": 0.0,
	"pixel_art": false,
	"flat": false,
	"pixel_rows": 180.0,
	"outline": true,
	"outline_color": "#1a1423ff",
	"light_bands": 3.0,
	"palette": "none",
}


static func picture(bytes: PackedByteArray) -> Texture2D:
	var image := Image.new()
	var start := bytes.slice(0, 2).hex_encode()
	if start == "8950":
		image.load_png_from_buffer(bytes)
	elif start == "ffd8":
		image.load_jpg_from_buffer(bytes)
	elif start == "5249":
		image.load_webp_from_buffer(bytes)
	if image.is_empty():
		return null
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


static func sound(bytes: PackedByteArray) -> AudioStream:
	var start := bytes.slice(0, 4).hex_encode()
	var stream: AudioStream
	if start == "52494646":
		# This loop mode is "disabled". Otherwise a loop that the file marks would play for ever.
		stream = AudioStreamWAV.load_from_buffer(bytes, {"edit/loop_mode": 1})
	elif start == "4f676753":
		stream = AudioStreamOggVorbis.load_from_buffer(bytes)
	elif start.begins_with("494433") or start.begins_with("ff"):
		stream = AudioStreamMP3.load_from_buffer(bytes)
	return stream if stream != null and stream.get_length() > 0 else null


static func model(bytes: PackedByteArray) -> PackedScene:
	# In the editor, Godot would leave meshes in the form that its importer works on.
	var converter := GLTFDocumentExtensionConvertImporterMesh.new()
	if Engine.is_editor_hint():
		GLTFDocument.register_gltf_document_extension(converter)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	var root: Node
	if document.append_from_buffer(bytes, "", state) == OK:
		root = document.generate_scene(state)
	GLTFDocument.unregister_gltf_document_extension(converter)
	if root == null:
		return null
	var materials := state.get_materials()
	for index: int in materials.size():
		materials[index].set_meta(SURFACE_META, index)
	root.name = "Model"
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## The stage of a preset's preview. "points" holds where each of its points starts, by name.
static func stage(bytes: PackedByteArray) -> Dictionary:
	var given: Dictionary = _member(_member(_parse(bytes), "preview", {}), "stage", {})
	var found := {"points": {}}
	for key: String in _PLAIN_STAGE:
		found[key] = _member(given, key, _PLAIN_STAGE[key])
	for key: String in ["camera_position", "look_at"]:
		found[key] = _vector(found[key])
	for point: Variant in _member(given, "points", []):
		var keys: Array = _member(point, "position_keys", [])
		var keyed: bool = not keys.is_empty() and keys[0] is Array
		var place: Array = keys[0].slice(1) if keyed else _member(point, "position", [])
		found.points[_member(point, "name", "")] = _vector(place)
	return found


static func _parse(bytes: PackedByteArray) -> Variant:
	var json := JSON.new()
	var text := bytes.get_string_from_utf8()
	if json.parse(text) != OK:
		# A preset may have comments, which Godot's reader refuses.
		var string_or_comment := RegEx.create_from_string(r'(?s)("(?:[^"\\]++|\\.)*+"|)(?://[^\n]*|/\*.*?\*/)?')
		json.parse(string_or_comment.sub(text, "$1", true))
	return json.data


## The runtime does not check the preview, so a member of another type than `otherwise` is ignored.
static func _member(object: Variant, key: String, otherwise: Variant) -> Variant:
	var value: Variant = object.get(key) if object is Dictionary else null
	return value if typeof(value) == typeof(otherwise) else otherwise


static func _vector(numbers: Array) -> Vector3:
	if numbers.size() != 3 or not numbers.all(func(each: Variant) -> bool: return each is float):
		return Vector3.ZERO
	return Vector3(numbers[0], numbers[1], numbers[2])
