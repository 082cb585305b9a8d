extends Area3D
## A target. Its effect shows the intact model until it is shot.

const LAYER := 2

var effect := KakeraEffect.new()

var _shape := CollisionShape3D.new()
var _home: Vector3
var _speed := 0.0
var _tossed := false
var _seconds := 0.0


func _init(preset: KakeraPreset, score_icon: Control) -> void:
	collision_layer = LAYER
	effect.preset = preset
	effect.random_seed = randi() % 1000
	effect.floor_mode = KakeraEffect.FloorMode.AT_HEIGHT
	effect.shake_camera = true
	effect.scale_time = true
	effect.pulse_anchors = true
	effect.bind("score", score_icon)
	effect.finished.connect(queue_free)
	add_child(effect)
	var box := _bounds_of(preset.get_model("prop").instantiate())
	var size: float = effect.get_parameter("prop.scale")
	_shape.shape = BoxShape3D.new()
	_shape.shape.size = box.size * size + Vector3.ONE * 0.1
	_shape.position = box.get_center() * size
	add_child(_shape)


func _ready() -> void:
	_process(0)
	# The preset breaks a moment after 0, so this holds the model whole.
	effect.seek(0)


func _process(delta: float) -> void:
	_seconds += delta
	if _tossed:
		var flight := fmod(_seconds + 0.37 * absf(_home.x + 3), 3.4)
		position = _home + Vector3(0.5 * flight - 0.8, 6.4 * flight - 1.9 * flight * flight, 0)
		rotation = Vector3(0.6, 1.1, 0.3) * flight
	else:
		position = _home + Vector3(1.1 * sin(_speed * _seconds), 0, 0)
		rotation.y = 0.3 * _home.x + 0.4 * _speed * _seconds


func slide(home: Vector3, speed: float) -> void:
	_home = home
	_speed = speed


func toss(home: Vector3) -> void:
	_home = home
	_tossed = true


func center() -> Vector3:
	return _shape.global_position


## Each shard that reaches the score is worth `worth`.
func shatter(at: Vector3, direction: Vector3, worth: int) -> void:
	_shape.disabled = true
	effect.set_parameter("loot.flight.payout", worth * effect.get_parameter("loot.copies"))
	effect.set_hit(at, direction + Vector3.UP * 1.5)
	effect.play()


func _bounds_of(model: Node) -> AABB:
	var box := AABB()
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		box = box.merge(mesh.get_aabb())
	model.free()
	return box
