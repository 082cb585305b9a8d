extends Node3D
## A shooting gallery. Break every prop, and the screen shatters into the next level.
## Run it with `-- --watch` to have it play itself.

const Gunshot := preload("gunshot.gd")
const Hud := preload("hud.gd")
const Prop := preload("prop.gd")
const Scenery := preload("scenery.gd")

const NEXT_LEVEL: KakeraPreset = preload("effects/next-level.kfx.json")
const PRESETS: Dictionary[String, KakeraPreset] = {
	"b": preload("effects/bottle.kfx.json"),
	"c": preload("effects/crate.kfx.json"),
	"i": preload("effects/ice.kfx.json"),
	"s": preload("effects/statue.kfx.json"),
	"$": preload("effects/chest.kfx.json"),
}
## A level has a row of props for each shelf, from the nearest, and a row that is thrown into the air.
## Each shelf slides at its speed.
const LEVELS: Array[Dictionary] = [
	{"name": "Morning", "rows": ["bcb", "s$s", "", ""], "speeds": [0, 0, 0]},
	{"name": "Sunset", "rows": ["cbbc", "isi", "b$b", "c"], "speeds": [0, 0.9, -1.2]},
	{"name": "Midnight", "rows": ["ibcbi", "sbbs", "bibib", "$c$"], "speeds": [0.9, -1.3, 1.7]},
]
const CAMERA_HOME := Vector3(0, 2.1, 5.6)

static var level := 0
static var score := 0
static var best := 0

var _camera := Camera3D.new()
var _hud := Hud.new()
var _gunshot := Gunshot.new()
var _standing: Array[Prop] = []
var _unfinished := 0
## Each hit in a row adds one to what a shard is worth.
var _streak := 0
var _kick := 0.0
var _watching := "--watch" in OS.get_cmdline_user_args()
var _next_shot := 1.0


func _ready() -> void:
	print("Level %d, score %d" % [level + 1, score])
	_camera.fov = 42
	_camera.look_at_from_position(CAMERA_HOME, Vector3(0, 1.75, -1.5))
	for node: Node in [Scenery.new(level), _camera, _hud, _gunshot]:
		add_child(node)
	if level == 0:
		best = maxi(best, score)
		_hud.announce("Shoot everything!" if score == 0 else "You scored %d. Your best is %d." % [score, best])
		score = 0
	else:
		_hud.announce(LEVELS[level].name)
	_hud.show_score(score)
	var rows: Array = LEVELS[level].rows
	for row: int in rows.size():
		for column: int in rows[row].length():
			_add_prop(PRESETS[rows[row][column]], row, 1.5 * (column - (rows[row].length() - 1) / 2.0))


func _process(delta: float) -> void:
	_kick = move_toward(_kick, 0, 6 * delta)
	_camera.position = CAMERA_HOME + Vector3(0, 0.02, 0.1) * _kick * _kick
	_next_shot -= delta
	if _watching and _next_shot <= 0 and not _standing.is_empty():
		_next_shot = 0.35
		_shoot(_camera.unproject_position(_standing[0].center()))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		_shoot(event.position)


func _add_prop(preset: KakeraPreset, row: int, across: float) -> void:
	var prop := Prop.new(preset, _hud.score_icon)
	if row < Scenery.SHELVES.size():
		prop.slide(Scenery.SHELVES[row] + Vector3(across, 0, 0), LEVELS[level].speeds[row])
	else:
		prop.toss(Vector3(1.6 * across, -1, -5))
	prop.effect.effect_event.connect(_on_effect_event)
	prop.effect.finished.connect(_on_prop_finished)
	add_child(prop)
	_standing.append(prop)
	_unfinished += 1


func _shoot(pixel: Vector2) -> void:
	var from := _camera.project_ray_origin(pixel)
	var direction := _camera.project_ray_normal(pixel)
	var query := PhysicsRayQueryParameters3D.create(from, from + 40 * direction)
	query.collide_with_areas = true
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	var prop := hit.get("collider") as Prop
	_kick = 1
	_streak = 0 if prop == null else _streak + 1
	_hud.show_shot(pixel, _streak)
	_gunshot.play()
	if prop != null:
		_standing.erase(prop)
		prop.shatter(hit.position, direction, _streak)


func _on_effect_event(event: String, value: float, _position: Vector3) -> void:
	if event == "arrived":
		score += roundi(value)
		_hud.show_score(score)


func _on_prop_finished() -> void:
	_unfinished -= 1
	if _unfinished == 0:
		level = (level + 1) % LEVELS.size()
		KakeraEffect.change_scene(NEXT_LEVEL, scene_file_path)
