extends SceneTree
## Plays a tutorial's game by its keys and mouse, and prints what it saw. Its arguments are the game, and a
## folder for a picture of it.

var _arguments := OS.get_cmdline_user_args()


func _initialize() -> void:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await scene_changed
	await _frames(2)
	print("Seen: ", JSON.stringify(await call("_play_" + _arguments[0])))
	quit()


func _play_battle() -> Array:
	var seen: Array = [current_scene.name]
	for turn: int in 2:
		_press_space()
		await _frames(2)
		# A second press must not start a second transition.
		_press_space()
		await _frames(2)
		var effects := root.get_children().filter(func(node: Node) -> bool: return node is KakeraEffect)
		seen.append(effects.size())
		if turn == 0:
			await _frames(4)
			_take_picture()
		await effects[0].tree_exited
		await _frames(1)
		seen.append(current_scene.name)
	return seen


func _play_wall() -> Dictionary:
	var score: Label = current_scene.get_node("Score")
	var target := Vector3(-0.7, 1.2, 0)
	await _frames(8)
	var seen := {"untouched": score.text, "stood": _stands_at(target)}
	for place: Vector3 in [target, Vector3(0.6, 1.6, 0), Vector3(0.9, 0.9, 0)]:
		_click(root.get_camera_3d().unproject_position(place))
		await _frames(3)
	_take_picture()
	seen.merge({"score": score.text, "has_hole": not _stands_at(target)})
	_press_space()
	await _frames(2)
	return seen.merged({"rebuilt": _stands_at(target)})


func _stands_at(place: Vector3) -> bool:
	var eye := root.get_camera_3d().global_position
	return not current_scene.get_node("Wall").cast_ray(eye, place - eye).is_empty()


func _frames(count: int) -> void:
	for frame: int in count:
		await process_frame


func _press_space() -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_SPACE
	key.pressed = true
	root.push_input(key)


func _click(pixel: Vector2) -> void:
	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.position = pixel
	button.pressed = true
	root.push_input(button, true)


func _take_picture() -> void:
	if _arguments.size() > 1 and _arguments[1]:
		root.get_texture().get_image().save_png(_arguments[1].path_join("tutorial-%s-game.png" % _arguments[0]))
