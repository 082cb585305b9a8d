@tool
extends RefCounted
## Shakes cameras and swells anchors, for all effects together.
##
## It changes only what the [RenderingServer] has, just before it draws, and puts that back afterward. The game's nodes
## keep their own values, so its scripts, tweens and containers work on as if there were no feedback.

const Shake := preload("shake.gd")

## The key is the asker's instance id.
static var _requests: Dictionary[int, Request]
## These are by viewport. Each effect of a frame needs the sum before it moves, so they are those of the frame before.
static var _shakes: Dictionary[int, Shake]
static var _frame := -1
static var _undo: Array[Callable]


class Request:
	## Nodes are kept as instance ids, since any may be freed.
	var viewport: int
	var shake: Shake
	var pulses: Dictionary[int, float]


static func ask(asker: int, viewport: Viewport, shake: Shake, pulses: Dictionary[int, float]) -> void:
	if shake.is_still() and pulses.is_empty():
		withdraw(asker)
		return
	_add_up()
	if _requests.is_empty():
		RenderingServer.frame_pre_draw.connect(_apply)
	var request := Request.new()
	request.viewport = viewport.get_instance_id()
	request.shake = shake
	request.pulses = pulses
	_requests[asker] = request


static func withdraw(asker: int) -> void:
	if _requests.erase(asker) and _requests.is_empty():
		RenderingServer.frame_pre_draw.disconnect(_apply)
		_shakes.clear()


## The shake that this frame is drawn with, or null.
static func shake_of(viewport: Viewport) -> Shake:
	_add_up()
	return _shakes.get(viewport.get_instance_id())


static func _add_up() -> void:
	if _frame == Engine.get_process_frames():
		return
	_frame = Engine.get_process_frames()
	_shakes.clear()
	for request: Request in _requests.values():
		if not request.shake.is_still():
			_shakes.get_or_add(request.viewport, Shake.new()).add(request.shake)


static func _apply() -> void:
	_add_up()
	for id: int in _shakes:
		_show_shake(id, _shakes[id])
		_undo.append(_show_shake.bind(id, Shake.new()))
	var largest: Dictionary[int, float] = {}
	for request: Request in _requests.values():
		for id: int in request.pulses:
			largest[id] = maxf(largest.get(id, 1.0), request.pulses[id])
	for id: int in largest:
		_show_pulse(id, largest[id])
		_undo.append(_show_pulse.bind(id, 1.0))
	if not RenderingServer.frame_post_draw.is_connected(_restore):
		RenderingServer.frame_post_draw.connect(_restore, CONNECT_ONE_SHOT)


static func _restore() -> void:
	for undo: Callable in _undo:
		undo.call()
	_undo.clear()


static func _show_pulse(id: int, scale: float) -> void:
	var item := instance_from_id(id) as CanvasItem
	if item != null:
		var center: Vector2 = item.size / 2.0 if item is Control else Vector2.ZERO
		var swelling := Transform2D(0, Vector2.ONE * scale, 0, center * (1 - scale))
		RenderingServer.canvas_item_set_transform(item.get_canvas_item(), item.get_transform() * swelling)


static func _show_shake(id: int, shake: Shake) -> void:
	var viewport := instance_from_id(id) as Viewport
	if viewport == null or not viewport.is_inside_tree():
		return
	var camera := viewport.get_camera_3d()
	if camera == null:
		var moved := shake.canvas * viewport.canvas_transform
		RenderingServer.viewport_set_canvas_transform(viewport.get_viewport_rid(), viewport.find_world_2d().canvas, moved)
		return
	RenderingServer.camera_set_transform(camera.get_camera_rid(), camera.get_camera_transform() * shake.pose)
	if camera.projection == Camera3D.PROJECTION_PERSPECTIVE:
		var fov := camera.fov
		if shake.fov_offset != 0:
			# The offset is for the picture's height, and the camera's angle may span its width.
			var half_height := 1.0 / camera.get_camera_projection().y.y
			var widening := tan(deg_to_rad(shake.widened(rad_to_deg(2 * atan(half_height)))) / 2) / half_height
			fov = rad_to_deg(2 * atan(widening * tan(deg_to_rad(fov) / 2)))
		RenderingServer.camera_set_perspective(camera.get_camera_rid(), fov, camera.near, camera.far)
