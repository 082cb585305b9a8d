extends SceneTree
## Draws presets on their stages. Its arguments are the folder of skies, WIDTHxHEIGHT, and then for each
## picture a preset, a time and the file to write.

const Stage := preload("stage.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var size := Vector2i(int(arguments[1].get_slice("x", 0)), int(arguments[1].get_slice("x", 1)))
	root.disable_3d = true
	await process_frame
	for first: int in range(2, arguments.size(), 3):
		var stage := Stage.new(arguments[first], size, arguments[0])
		root.add_child(stage)
		stage.show_moment(float(arguments[first + 1]))
		# The sky's light, a skeleton's pose and a shake each arrive a frame late.
		for frame: int in 2:
			await RenderingServer.frame_post_draw
		stage.get_texture().get_image().save_png(arguments[first + 2])
		for problem: String in stage.effect.get_problems():
			push_error("%s: %s" % [arguments[first], problem])
		stage.queue_free()
	await process_frame
	quit()
