@tool
@icon("icon.svg")
class_name KakeraEffect
extends Node3D
## Plays a [KakeraPreset], in the 3D world and on the HUD. It works in a 2D game too.
##
## The preset's anchors, points and models appear under Bindings, and what a game may change under
## Parameters. The point of a preset that has only one is this node, until it is bound.

# playback.gd emits them.
@warning_ignore_start("unused_signal")
## A moment of the effect has come, such as "broke", "landed" or "arrived". [member KakeraPreset.events]
## lists them. The value is a landing's speed, an arrival's part of the payout, the kilograms that a hit
## freed, or the designer's number.
signal effect_event(name: String, value: float, position: Vector3)
## Nothing more will happen, unless a hit is added. An effect that loops never finishes.
signal finished
@warning_ignore_restore("unused_signal")

enum FloorMode {
	AS_PREVIEWED,  ## It lies as far under the preset's first point as it did on the stage.
	AT_HEIGHT,  ## It lies at [member floor_height].
	NONE,  ## Ballistic shards fall on.
}

const Bindings := preload("bindings.gd")
const Parameters := preload("parameters.gd")
const Playback := preload("playback.gd")
const SceneChange := preload("scene_change.gd")

const _BINDINGS := "bindings/"
const _PARAMETERS := "parameters/"

@export var preset: KakeraPreset:
	set = set_preset
## Plays as soon as the node is ready, in a running game.
@export var autoplay := false
## Seconds into the effect. Setting it seeks, so it can be scrubbed, or keyed in an [AnimationPlayer].
@export_custom(PROPERTY_HINT_RANGE, "0,5,0.001,or_greater,suffix:s", PROPERTY_USAGE_EDITOR)
var time: float:
	set = seek,
	get = get_time
## Picks all that is random in the next play. At -1 it is the designer's.
@export_range(-1, 2000000000) var random_seed := -1
## Leaves out flashes, and shakes of the screen and the camera.
@export var reduced_motion := false:
	set(value):
		reduced_motion = value
		_playback.invalidate()
## Draws a preset that was previewed as pixel art in large, outlined pixels, over the game's world.
## Turn it off in a game that has a low resolution of its own.
@export var pixel_look := true:
	set(value):
		pixel_look = value
		_playback.invalidate()

@export_group("Feedback")
## Shakes, kicks and zooms the picture of its viewport's camera. The camera's node does not move.
@export var shake_camera := false
## Multiplies [member Engine.time_scale] during the preset's hit-stops.
@export var scale_time := false
## Swells the node that is bound to an anchor as something arrives there. The node's own scale does not change.
@export var pulse_anchors := false

@export_group("Sound")
## Plays the preset's sounds. One that has begun rings out, even if this node is freed.
@export var play_sounds := true
## The audio bus that they play on.
@export var sound_bus := &"Master"

@export_group("Floor", "floor_")
## Where ballistic shards land. Baked ones keep the floor that they were simulated on.
@export var floor_mode := FloorMode.AS_PREVIEWED:
	set(value):
		floor_mode = value
		notify_property_list_changed()
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var floor_height := 0.0

@export_group("Layers")
## The 3D render layers of what it draws in the world.
@export_flags_3d_render var render_layers := 1
## The [CanvasLayer] of what passes under the game's HUD.
@export var under_hud_layer := 0
## The [CanvasLayer] of what passes over the game's HUD.
@export var over_hud_layer := 100
## The physics layers of shards with the motion "host". On none, they push nothing and miss each other.
@export_flags_3d_physics var collision_layer := 0
## The physics layers that shards with the motion "host" collide with.
@export_flags_3d_physics var collision_mask := 1
## The physics layers of what still stands, in a preset that takes hits. A ray that meets it finds this node.
@export_flags_3d_physics var standing_layer := 1

var _playback := Playback.new(self)
var _overrides: Dictionary[String, Variant]
var _reported := PackedStringArray()


## Breaks the screen with [param screen_preset], and changes to [param scene], a path or a
## [PackedScene], behind the pieces. The effect that it returns frees itself when it has finished.
static func change_scene(screen_preset: KakeraPreset, scene: Variant) -> KakeraEffect:
	var effect := KakeraEffect.new()
	effect.preset = screen_preset
	effect.add_child(SceneChange.new(scene))
	(Engine.get_main_loop() as SceneTree).root.add_child.call_deferred(effect)
	return effect


func _init() -> void:
	add_child(_playback, false, Node.INTERNAL_MODE_FRONT)
	set_notify_transform(Engine.is_editor_hint())


# A script that extends this one may have a _ready of its own, which would replace one here.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			_playback.prepare()
			if Engine.is_editor_hint() or _playback.game_time > 0:
				seek(time)
			elif autoplay:
				play()
		NOTIFICATION_TRANSFORM_CHANGED:
			update_configuration_warnings()
		NOTIFICATION_VISIBILITY_CHANGED:
			_playback.view.visible = is_visible_in_tree()
		NOTIFICATION_EDITOR_PRE_SAVE, NOTIFICATION_EXIT_TREE:
			# A model that scrubbing hid must not be saved so.
			if Engine.is_editor_hint():
				_playback.bindings.show_models()


func set_preset(value: KakeraPreset) -> void:
	if preset != null:
		preset.changed.disconnect(_on_preset_changed)
	preset = value
	if preset != null:
		preset.changed.connect(_on_preset_changed)
	_playback.stop()
	_on_preset_changed()


## Plays from the start. The first events come in the next frame, so signals can be connected after.
func play() -> void:
	if _can_play():
		_playback.play()


## Shows nothing, ends its sounds and its feedback, and shows again the bound models that it hid.
func stop() -> void:
	_playback.stop()


## Jumps to a time, with no events. An effect that is playing goes on from there, and any other stays.
func seek(seconds: float) -> void:
	if is_finite(seconds):
		_playback.seek(seconds, seconds)
	else:
		report(["The time %s is not a finite number." % seconds])


## Jumps to the end, and sends every event that is still due, so that no payout is lost. They make no sound.
func skip() -> void:
	if _playback.state != Playback.State.FINISHED and _can_play():
		_playback.skip()


## Ties an anchor to a [Control] or a [Node2D], a point to any of those or a [Node3D], or a model actor
## to the game's own [Node3D], which is hidden at the break. Null unties it.
func bind(binding: String, node: Node) -> void:
	var refusal := Bindings.refusal(preset, binding, node) if preset != null and preset.is_valid() else ""
	if refusal:
		push_error("%s: %s" % [name, refusal])
		return
	if _playback.bindings.given.get(binding) != node:
		_playback.bindings.forget(binding)
	if node != null:
		_playback.bindings.given[binding] = node
	_playback.rebind()


## Replaces the preset's impact with a blow at a place in the world, from the next play on.
func set_hit(at: Vector3, direction: Vector3, strength := 1.0) -> void:
	_playback.hit = [at, direction, strength]


## Goes back to the preset's own impact.
func clear_hit() -> void:
	_playback.hit = [null, Vector3.ZERO, 1.0]


## Strikes the models that break at hits, now. A strength of 1 frees all within the radius, and weaker hits
## add up. An effect that is not playing starts. Returns false, with an error, if the hit is refused.
func add_hit(at: Vector3, direction: Vector3, radius := 0.3, strength := 1.0) -> bool:
	if _playback.state == Playback.State.IDLE:
		play()
	var hit := {"time": time, "position": at, "direction": direction, "radius": radius, "strength": strength}
	return _can_play() and _playback.prepare() and _accepted(_playback.add_hit(hit))


## The hits that were added since [method play], to save or to send. With [member time] and the seed, they
## are all of the damage.
func get_hits() -> Array[Dictionary]:
	return _playback.damage.hits.duplicate(true)


## Replaces the hits with those from [method get_hits], with no events. Call it after [method play].
func set_hits(hits: Array) -> bool:
	return _can_play() and _playback.prepare() and _accepted(_playback.set_hits(hits))


## Where a ray first meets what still stands: its "actor", "position", "normal" and "distance". It is empty
## for a miss. Unlike the collider, which is made of hulls, this follows the triangles.
func cast_ray(from: Vector3, direction: Vector3, max_distance := 1e9) -> Dictionary:
	var instance := _playback.instance() if _playback.state != Playback.State.IDLE else null
	var met: Variant = instance.cast_ray(from, direction, max_distance) if instance != null else null
	return met.merged({"actor": preset.actors[met.actor]}, true) if met != null else {}


## Holds a rigged model at that many seconds into its clip, so that it breaks in that pose. A negative time
## lets the clip follow the effect again.
func set_clip_time(actor: String, seconds: float) -> bool:
	var index := preset.actors.find(actor) if _playback.prepare() else -1
	var given: Variant = seconds
	if seconds < 0:
		given = null
	if index < 0 or not _playback.instance().set_clip_time(index, given):
		return _accepted('"%s" needs a finite clip time, and must be a rigged model that breaks.' % actor)
	if seconds < 0:
		_playback.damage.clip_times.erase(index)
	else:
		_playback.damage.clip_times[index] = seconds
	return true


## The names of the bones that a rigged model's shards follow.
func get_bones(actor: String) -> PackedStringArray:
	return _playback.instance().bones(preset.actors.find(actor)) if _playback.prepare() else []


## Gives the pose for a rigged model to break in: for each of [method get_bones], its global pose times the
## inverse of its global rest, in the model's space. With none, it follows its clip again.
func set_bones(actor: String, transforms: Array[Transform3D]) -> bool:
	var index := preset.actors.find(actor) if _playback.prepare() else -1
	var packed := Playback.Damage.packed(transforms)
	if index < 0 or not _playback.instance().set_bones(index, packed):
		return _accepted('"%s" needs one finite transform for each of its bones.' % actor)
	_playback.damage.bones[index] = packed
	return true


## Changes "actor.parameter" or "actor.effect.parameter" for this node. Null gives the preset's value back.
func set_parameter(parameter: String, value: Variant) -> void:
	var old: Variant = _overrides.get(parameter)
	if old is Resource:
		old.changed.disconnect(_playback.invalidate)
	if value is Resource:
		value.changed.connect(_playback.invalidate, CONNECT_REFERENCE_COUNTED)
	if value == null or (preset != null and is_same(value, _preset_value(parameter))):
		_overrides.erase(parameter)
	else:
		_overrides[parameter] = value
	if not is_same(old, _overrides.get(parameter)):
		_playback.invalidate()


func get_parameter(parameter: String) -> Variant:
	return _overrides[parameter] if _overrides.has(parameter) else _preset_value(parameter)


## Replaces the picture of a sprite, a sheet or the screen, by its actor's name. Null gives it back.
func set_texture(actor: String, texture: Texture2D) -> void:
	_playback.view.set_texture(actor, texture)


func get_time() -> float:
	return _playback.game_time


## What the preset asks of the game now, for a game that applies it itself: "camera_offset", "camera_turn",
## "fov_offset", "time_scale", and under "anchors" the "scale", "arrivals" and "paid" of each, by its name.
func get_feedback() -> Dictionary:
	if not _playback.prepare():
		return {}
	var feedback: Dictionary = _playback.instance().feedback()
	var anchors := {}
	for index: int in preset.anchors.size():
		anchors[preset.anchors[index]] = feedback.anchors[index]
	return feedback.merged({"anchors": anchors}, true)


## The seconds after which all has finished, or one turn of what loops.
func get_duration() -> float:
	return _playback.duration()


func is_playing() -> bool:
	return _playback.state in [Playback.State.STARTING, Playback.State.PLAYING]


## What is wrong with its preset, bindings and parameters. The editor shows these as warnings.
func get_problems() -> PackedStringArray:
	if preset == null:
		return ["It has no preset. Drag a .kfx.json file onto Preset, with the Kakera plugin enabled."]
	if not preset.is_valid():
		return preset.get_problems()
	return preset.get_problems() + _playback.bindings.problems(self) + _playback.problems


## For the add-on itself.
func has_pixel_look() -> bool:
	return pixel_look and preset.stage.pixel_art


## For the add-on itself: each override as [name, JSON].
func get_overrides() -> Array:
	return _overrides.keys().map(func(key: String) -> Array: return [key, Parameters.to_json(_overrides[key])])


## For the add-on itself: tells the developer of each problem once.
func report(problems: PackedStringArray) -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
		return
	for problem: String in problems:
		if problem not in _reported:
			_reported.append(problem)
			push_error("%s: %s" % [name, problem])


func _accepted(refusal: String) -> bool:
	if refusal:
		push_error("%s: %s" % [name, refusal])
	return refusal.is_empty()


func _can_play() -> bool:
	if not is_inside_tree():
		report(["It cannot play until it is in the scene tree."])
		return false
	report(get_problems())
	return preset != null and preset.is_valid()


func _on_preset_changed() -> void:
	_reported = []
	_playback.invalidate()
	notify_property_list_changed()
	update_configuration_warnings()
	if Engine.is_editor_hint():
		seek(time)


func _preset_value(parameter: String) -> Variant:
	if preset == null or not preset.parameters.has(parameter):
		return null
	return Parameters.value(preset.parameters[parameter])


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := get_problems()
	if is_inside_tree() and not global_basis.get_scale().is_equal_approx(Vector3.ONE):
		warnings.append("Its scale does not change the effect. Set the actor's scale under Parameters.")
	return warnings


func _validate_property(property: Dictionary) -> void:
	if property.name == "floor_height" and floor_mode != FloorMode.AT_HEIGHT:
		property.usage = PROPERTY_USAGE_NO_EDITOR
	elif property.name == "pixel_look" and (preset == null or not preset.stage.get("pixel_art")):
		property.usage = PROPERTY_USAGE_NO_EDITOR
	elif property.name == "sound_bus":
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(range(AudioServer.bus_count).map(AudioServer.get_bus_name))
	elif property.name == "time" and Engine.is_editor_hint() and get_duration() > 0:
		property.hint_string = "0,%s,0.001,or_greater,suffix:s" % snappedf(get_duration(), 0.001)


## What is set but not in the preset is listed too, so that it outlives a damaged export, and can be undone.
func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var known := preset if preset != null else KakeraPreset.new()
	var paths := _playback.bindings.paths
	var bindings := Bindings.names_in(known)
	bindings.append_array(paths.keys().filter(func(key: String) -> bool: return key not in bindings))
	for binding: String in bindings:
		var classes := ",".join(Bindings.classes_for(known, binding))
		var entry := {"type": TYPE_NODE_PATH, "hint": PROPERTY_HINT_NODE_PATH_VALID_TYPES, "hint_string": classes}
		list.append(_named(entry, _BINDINGS + binding, paths.has(binding)))
	for parameter: String in known.parameters.merged(_unknown_overrides(known)):
		var entry := {"type": typeof(_overrides.get(parameter))}
		if known.parameters.has(parameter):
			entry = Parameters.property(known.parameters[parameter])
		list.append(_named(entry, _PARAMETERS + parameter.replace(".", "/"), _overrides.has(parameter)))
	return list


func _unknown_overrides(known: KakeraPreset) -> Dictionary[String, Dictionary]:
	var unknown: Dictionary[String, Dictionary] = {}
	for parameter: String in _overrides:
		if not known.parameters.has(parameter):
			unknown[parameter] = {}
	return unknown


func _named(entry: Dictionary, property: String, stored: bool) -> Dictionary:
	return entry.merged({"name": property, "usage": PROPERTY_USAGE_DEFAULT if stored else PROPERTY_USAGE_EDITOR})


func _set(property: StringName, value: Variant) -> bool:
	if property.begins_with(_PARAMETERS):
		set_parameter(_parameter_in(property), value)
	elif property.begins_with(_BINDINGS):
		var binding := property.trim_prefix(_BINDINGS)
		_playback.bindings.show_models()
		_playback.bindings.paths.erase(binding)
		if value:
			_playback.bindings.paths[binding] = NodePath(value)
		_playback.rebind()
		update_configuration_warnings()
	else:
		return false
	return true


func _get(property: StringName) -> Variant:
	if property.begins_with(_BINDINGS):
		return _playback.bindings.paths.get(property.trim_prefix(_BINDINGS), NodePath())
	return get_parameter(_parameter_in(property)) if property.begins_with(_PARAMETERS) else null


func _property_can_revert(property: StringName) -> bool:
	return property.begins_with(_PARAMETERS) or property.begins_with(_BINDINGS)


func _property_get_revert(property: StringName) -> Variant:
	if property.begins_with(_BINDINGS):
		return NodePath()
	return _preset_value(_parameter_in(property))


func _parameter_in(property: String) -> String:
	return property.trim_prefix(_PARAMETERS).replace("/", ".")
