@tool
@icon("icon.svg")
class_name KakeraPreset
extends Resource
## An effect that Kakera exported, with its pictures, models and sounds. A [KakeraEffect] plays it.
##
## A .kfx.json file in the project imports as one. [method from_file] reads one from anywhere else.

const Decoding := preload("decoding.gd")
const MeshCache := preload("drawing/mesh_cache.gd")

# Scripts reach the library's classes only by name, so that they still load where it is absent.
const _NATIVE_CLASS := &"KakeraNativePreset"
const _NO_LIBRARY := (
	"Kakera's library is not built for this platform, so effects do not play. "
	+ "For the web, export the effect as a GLB with --skinned."
)
const _POLL_MILLISECONDS := 300

## The .kfx.json file that it was read from.
@export_storage var source_path: String
## The bytes of the preset under "", and of each file that it names under that name.
@export_storage var files: Dictionary:
	set(value):
		files = value
		_read()
		emit_changed()

## The names that [method KakeraEffect.bind] takes, and those of the events that it can send.
var actors: PackedStringArray
var anchors: PackedStringArray
var points: PackedStringArray
var events: PackedStringArray

## For the add-on itself: the texture slots, the overridable parameters by name, the stage that the
## designer previewed it on, and the meshes that its effects share.
var slots: Array
var parameters: Dictionary[String, Dictionary]
var stage: Dictionary
var meshes := MeshCache.new()

var _native: RefCounted
var _problems: PackedStringArray = ["The preset is empty. Choose an imported .kfx.json file."]
var _model_files: PackedStringArray
var _sound_files: PackedStringArray
var _decoded: Dictionary[String, Resource]
var _polled_at := -_POLL_MILLISECONDS
var _source_time := 0
var _refused := PackedByteArray()


## Reads a preset and the files that it names. [method get_problems] says what was wrong.
static func from_file(path: String) -> KakeraPreset:
	var preset := KakeraPreset.new()
	preset.source_path = path
	if not FileAccess.file_exists(path):
		preset._problems = ["There is no file %s." % path]
		return preset
	preset.files = {"": FileAccess.get_file_as_bytes(path)}
	for file: String in preset._named_files():
		if FileAccess.file_exists(path.get_base_dir().path_join(file)):
			preset.files[file] = FileAccess.get_file_as_bytes(path.get_base_dir().path_join(file))
	for slot: int in preset.slots.size():
		preset.get_texture(slot)
	preset.decode_sounds()
	return preset


## Whether Kakera's library has loaded on this platform.
static func has_library() -> bool:
	return ClassDB.class_exists(_NATIVE_CLASS)


## Whether it can be played. It may have problems all the same, such as a missing picture.
func is_valid() -> bool:
	return _native != null


## What is wrong with it, each with its cause.
func get_problems() -> PackedStringArray:
	var found := _problems.duplicate()
	for file: String in _named_files():
		if not files.has(file):
			found.append('The file "%s" is missing. Copy it beside the preset, and reimport.' % file)
		elif _decoded.has(file) and _decoded[file] == null:
			var cause := "is damaged, or is not WAV, Ogg Vorbis or MP3" if file in _sound_files else "is damaged"
			found.append('The file "%s" %s. Export the preset again.' % [file, cause])
	return found


## The picture in a texture slot, or null.
func get_texture(slot: int) -> Texture2D:
	return _decode(slots[slot].path, Decoding.picture)


## The sound in a slot, or null.
func get_sound(slot: int) -> AudioStream:
	return _decode(_sound_files[slot], Decoding.sound)


## For the add-on itself: decodes every sound now, so that no event has to. Returns whether there are any.
func decode_sounds() -> bool:
	for slot: int in _sound_files.size():
		get_sound(slot)
	return not _sound_files.is_empty()


## The intact model that it brings for an actor, or null.
func get_model(actor: String) -> PackedScene:
	return _decode(_model_files[actors.find(actor)], Decoding.model) if actor in actors else null


## Whether it brings an intact model for an actor.
func has_model(actor: String) -> bool:
	return actor in actors and not _model_files[actors.find(actor)].is_empty()


## Whether it has a model that breaks at hits.
func takes_hits() -> bool:
	return "collapsed" in events and "destroyed" in events


## Takes a new export of its file, if there is one. Effects call this while a game runs from its
## project. An export that cannot be played is reported once, and the old one is kept.
func reload_if_changed() -> void:
	if Time.get_ticks_msec() - _polled_at < _POLL_MILLISECONDS:
		return
	_polled_at = Time.get_ticks_msec()
	if not FileAccess.file_exists(source_path):
		return
	var modified := FileAccess.get_modified_time(source_path)
	if modified == _source_time:
		return
	# File times are whole seconds, so a file that is this new may change again unseen.
	_source_time = modified if absf(Time.get_unix_time_from_system() - modified) > 2 else 0
	var bytes := FileAccess.get_file_as_bytes(source_path)
	if bytes == _refused or (bytes == files.get("") and files.has_all(_named_files())):
		return
	var fresh := from_file(source_path)
	if not fresh.is_valid():
		_refused = bytes
		push_error("%s: %s" % [source_path, " ".join(fresh.get_problems())])
	elif fresh.files != files:
		files = fresh.files


## For the add-on itself: a new instance of the runtime's.
func instantiate(aspect: float, reduced_motion: bool, overrides: Array) -> RefCounted:
	return _native.instantiate(aspect, reduced_motion, overrides)


func _named_files() -> Array[String]:
	var named: Array[String] = []
	var pictures := slots.map(func(slot: Dictionary) -> String: return slot.path)
	for file: String in pictures + Array(_model_files + _sound_files):
		if not file.is_empty() and file not in named:
			named.append(file)
	return named


func _decode(file: String, decoder: Callable) -> Resource:
	if not file.is_empty() and files.has(file) and not _decoded.has(file):
		_decoded[file] = decoder.call(files[file])
	return _decoded.get(file)


func _read() -> void:
	_native = null
	_problems = []
	_decoded = {}
	meshes = MeshCache.new()
	var contents := _load_contents()
	actors = contents.get("actors", [])
	anchors = contents.get("anchors", [])
	points = contents.get("points", [])
	events = contents.get("events", [])
	slots = contents.get("textures", [])
	_model_files = contents.get("models", [])
	_sound_files = contents.get("sounds", [])
	parameters = {}
	for parameter: Dictionary in contents.get("parameters", []):
		parameters[parameter.name] = parameter
	stage = Decoding.stage(files[""] if is_valid() else PackedByteArray())


func _load_contents() -> Dictionary:
	if not has_library():
		_problems.append(_NO_LIBRARY)
		return {}
	var native: RefCounted = ClassDB.instantiate(_NATIVE_CLASS)
	for diagnostic: Dictionary in native.load(files.get("", PackedByteArray())):
		var pointer: String = diagnostic.pointer
		_problems.append(diagnostic.message + ("" if pointer.is_empty() else " (at %s)" % pointer))
	var contents: Variant = native.contents()
	if contents == null:
		return {}
	_native = native
	return contents
