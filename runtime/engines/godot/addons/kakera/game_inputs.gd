@tool
extends RefCounted
## Tells an instance where the game's camera, HUD and bound nodes are.

const PictureFeedback := preload("feedback/picture_feedback.gd")
const Shake := preload("feedback/shake.gd")

## The size of the picture, in the units of its 2D nodes.
var size: Vector2
## How many of those make a pixel of the pixel-art look. It is 1 without that look.
var pixel_size := 1.0
## Without a 3D camera the stage's own is used, and the effect is drawn among the 2D nodes.
var has_camera := false
var eye: Transform3D

var _effect: KakeraEffect
var _preset: KakeraPreset
var _anchors: Array = []
var _points: Array = []
## Where each point was last, or null. A point stays there when its node goes.
var _poses: Array = []
var _fov_y: float
var _ortho_height: float


## `nodes` holds the bound nodes by name.
func _init(effect: KakeraEffect, nodes: Dictionary[String, Node]) -> void:
	_effect = effect
	_preset = effect.preset
	rebind(nodes)


func rebind(nodes: Dictionary[String, Node]) -> void:
	var node_for := func(name: String) -> Node: return nodes.get(name)
	_anchors = Array(_preset.anchors).map(node_for)
	_points = Array(_preset.points).map(node_for)
	_poses.resize(_points.size())
	for index: int in _points.size():
		if not nodes.has(_preset.points[index]):
			_poses[index] = null
			_points[index] = _effect if _points.size() == 1 else null


func has_every_point() -> bool:
	return null not in _poses


## `seconds` have passed since the last call. With 0, nodes count as having jumped to where they are.
func send(instance: RefCounted, seconds: float) -> void:
	_send_view(instance)
	for index: int in _anchors.size():
		var node: Variant = _anchors[index]
		if not is_instance_valid(node) or node is not CanvasItem:
			# A node that was freed leaves its anchor where it last was.
			if typeof(node) == TYPE_NIL:
				instance.set_anchor(index, null)
		elif node.is_inside_tree():
			instance.set_anchor(index, _pixel_of(node))
	for index: int in _points.size():
		_send_point(instance, index, seconds)
	instance.set_floor(_floor_height())


## The camera's part of the runtime's feedback.
func shake_in(feedback: Dictionary) -> Shake:
	var shake := Shake.new()
	shake.pose = Transform3D(Basis(feedback.camera_turn), feedback.camera_offset)
	shake.fov_offset = feedback.fov_offset
	if not has_camera and not shake.is_still():
		# A 2D picture moves as what the stage's camera looks at does.
		var focus := Vector3.FORWARD * maxf(_preset.stage.camera_position.distance_to(_preset.stage.look_at), 0.1)
		var middle := _seen_with(shake, focus)
		var across := _seen_with(shake, focus + Vector3.RIGHT) - middle
		var zoom := across.length() / _seen_with(Shake.new(), focus + Vector3.RIGHT).x
		shake.canvas = Transform2D(across.angle(), Vector2.ONE * zoom, 0, size / 2 + middle).translated_local(-size / 2)
	return shake


## The anchors' part of it: the scale of each bound node that swells, by its instance id.
func pulses_in(feedback: Dictionary) -> Dictionary[int, float]:
	var pulses: Dictionary[int, float] = {}
	for index: int in _anchors.size():
		if feedback.anchors[index].scale > 1 and is_instance_valid(_anchors[index]):
			var id: int = _anchors[index].get_instance_id()
			pulses[id] = maxf(pulses.get(id, 1.0), feedback.anchors[index].scale)
	return pulses


static func picture_size(node: Node) -> Vector2:
	if Engine.is_editor_hint():
		var width: float = ProjectSettings.get_setting("display/window/size/viewport_width")
		return Vector2(width, ProjectSettings.get_setting("display/window/size/viewport_height"))
	return node.get_viewport().get_visible_rect().size.maxf(1)


func _camera() -> Camera3D:
	if not Engine.is_editor_hint():
		return _effect.get_viewport().get_camera_3d()
	if _effect.get_parent() is CanvasItem:
		return null
	return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d().get_camera_3d()


func _send_view(instance: RefCounted) -> void:
	var stage := _preset.stage
	var camera := _camera()
	has_camera = camera != null
	size = picture_size(_effect)
	if has_camera:
		eye = camera.get_camera_transform()
		var height := 2.0 / camera.get_camera_projection().y.y
		_fov_y = rad_to_deg(2.0 * atan(height / 2.0))
		_ortho_height = height if camera.projection == Camera3D.PROJECTION_ORTHOGONAL else 0.0
	else:
		var ahead: Vector3 = stage.look_at - stage.camera_position
		var level := Vector2(ahead.x, ahead.z)
		var angles := Vector3(atan2(ahead.y, level.length()), atan2(-ahead.x, -ahead.z), 0)
		eye = Transform3D(Basis.from_euler(angles), stage.camera_position)
		_fov_y = stage.fov_y
		_ortho_height = stage.ortho_height
	pixel_size = 1.0
	if _effect.has_pixel_look():
		pixel_size = maxf(roundf(minf(size.x, size.y) / maxf(stage.pixel_rows, 1)), 1)
	if not has_camera and stage.flat and stage.pixel_art:
		_look_straight_on()
	var shake := PictureFeedback.shake_of(_effect.get_viewport())
	var seen_from := eye * shake.pose if shake else eye
	var fov_y := shake.widened(_fov_y) if shake else _fov_y
	instance.set_view(seen_from.origin, seen_from.basis.get_rotation_quaternion(), fov_y, _ortho_height, size, pixel_size)


## On a flat stage a large pixel always covers the same length, so that a sprite is shown pixel for pixel.
func _look_straight_on() -> void:
	var stage := _preset.stage
	var rows := size.y / pixel_size if _effect.has_pixel_look() else maxf(stage.pixel_rows, 1)
	eye = Transform3D(Basis(), stage.look_at + Vector3.BACK * stage.camera_position.distance_to(stage.look_at))
	_ortho_height = (stage.ortho_height if stage.ortho_height > 0 else 4.0) * rows / maxf(stage.pixel_rows, 1)


## Where a place in the camera's own space is seen under a shake, from the picture's centre.
func _seen_with(shake: Shake, place: Vector3) -> Vector2:
	var seen := place * shake.pose
	var half_angle := deg_to_rad(shake.widened(_fov_y)) / 2.0
	var height := _ortho_height if _ortho_height > 0 else 2.0 * maxf(-seen.z, 0.01) * tan(half_angle)
	return Vector2(seen.x, -seen.y) * size.y / height


## The centre of a Control or the origin of a Node2D, in the effect's own viewport.
func _pixel_of(item: CanvasItem) -> Vector2:
	var local: Vector2 = item.size / 2.0 if item is Control else Vector2.ZERO
	if Engine.is_editor_hint():
		return item.get_global_transform() * local
	var pixel := item.get_global_transform_with_canvas() * local
	var own := _effect.get_viewport()
	if item.get_viewport() == own:
		return pixel
	return own.get_screen_transform().affine_inverse() * (item.get_viewport().get_screen_transform() * pixel)


## The place behind a 2D node that is as far from the camera as the point was on the stage.
func _behind(item: CanvasItem, point: String) -> Vector3:
	var stage := _preset.stage
	var ahead: Vector3 = (stage.look_at - stage.camera_position).normalized()
	var depth := maxf(ahead.dot(stage.points.get(point, stage.look_at) - stage.camera_position), 0.1)
	var height := _ortho_height if _ortho_height > 0 else 2.0 * depth * tan(deg_to_rad(_fov_y) / 2.0)
	var offset := (_pixel_of(item) - size / 2.0) * height / size.y
	return eye * Vector3(offset.x, -offset.y, -depth)


func _pose_of(node: Node, point: String) -> Variant:
	if node == _effect and not has_camera:
		var parent := _effect.get_parent()
		if parent is not CanvasItem:
			return Transform3D(Basis(), _preset.stage.points.get(point, Vector3.ZERO))
		node = parent
	if node is CanvasItem:
		return Transform3D(Basis(), _behind(node, point))
	if node is not Node3D:
		return null
	var pose: Transform3D = node.global_transform
	return Transform3D(Basis(), pose.origin) if is_zero_approx(pose.basis.determinant()) else pose


func _send_point(instance: RefCounted, index: int, seconds: float) -> void:
	var node: Variant = _points[index]
	var last: Variant = _poses[index]
	if is_instance_valid(node) and node.is_inside_tree():
		_poses[index] = _pose_of(node, _preset.points[index])
	if _poses[index] == null:
		instance.set_point(index, null, Quaternion(), Vector3.ZERO, Vector3.ZERO)
		return
	var pose: Transform3D = _poses[index]
	var turn := pose.basis.get_rotation_quaternion()
	var velocity := Vector3.ZERO
	var spin := Vector3.ZERO
	var body: Node = null
	if is_instance_valid(node):
		body = _effect.get_parent() if node == _effect else node
	if body is RigidBody3D:
		velocity = body.linear_velocity
		spin = body.angular_velocity
	elif body is CharacterBody3D:
		velocity = body.velocity
	elif seconds > 0 and last != null and last != pose:
		velocity = (pose.origin - last.origin) / seconds
		var step: Quaternion = turn * last.basis.get_rotation_quaternion().inverse()
		spin = Vector3(step.x, step.y, step.z) * 2.0 * signf(step.w) / seconds
	instance.set_point(index, pose.origin, turn, velocity, spin * rad_to_deg(1))


func _floor_height() -> Variant:
	var stage := _preset.stage
	if _effect.floor_mode == KakeraEffect.FloorMode.AT_HEIGHT:
		return _effect.floor_height
	if _effect.floor_mode == KakeraEffect.FloorMode.NONE or not stage.floor:
		return null
	if _poses.is_empty() or _poses[0] == null:
		return stage.floor_height
	return _poses[0].origin.y - stage.points.get(_preset.points[0], Vector3.ZERO).y + stage.floor_height
