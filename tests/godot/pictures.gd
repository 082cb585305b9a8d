extends "suite.gd"
## What a player sees. It runs at 20 frames a second in a window of 320 x 180.

const BACKGROUND := Color("203040")
const MARK := Color.GREEN


func picture(viewport: Viewport = root) -> Image:
	for frame: int in 2:
		await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()


func distance(a: Color, b: Color) -> float:
	return 255 * (absf(a.r - b.r) + absf(a.g - b.g) + absf(a.b - b.b)) / 3


func pixels(image: Image, wanted: Callable) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for y: int in image.get_height():
		for x: int in image.get_width():
			if wanted.call(image.get_pixel(x, y), Vector2i(x, y)):
				found.append(Vector2i(x, y))
	return found


func changed(before: Image, after: Image) -> Array[Vector2i]:
	return pixels(after, func(color: Color, at: Vector2i) -> bool: return distance(color, before.get_pixelv(at)) > 8)


func mean_distance(a: Image, b: Image, over: Array[Vector2i]) -> float:
	var sum := 0.0
	for at: Vector2i in over:
		sum += distance(a.get_pixelv(at), b.get_pixelv(at))
	return sum / over.size()


## The middle of what has the colour of `add_mark`, or NaN.
func mark_in(image: Image) -> Vector2:
	var found := pixels(image, func(color: Color, _at: Vector2i) -> bool: return distance(color, MARK) < 20)
	var sum := Vector2.ZERO
	for at: Vector2i in found:
		sum += Vector2(at) + Vector2.ONE / 2
	return sum / found.size()


## A square that flies for a second, and stays where it lands.
func add_mark(parent: Node = scene) -> KakeraEffect:
	var effect := add_effect("mark", parent)
	effect.set_parameter("mark.tint", MARK)
	return effect


func add_control(center: Vector2, parent: Node = scene) -> ColorRect:
	var control: ColorRect = add(ColorRect.new(), add(CanvasLayer.new(), parent))
	control.position = center - Vector2(20, 20)
	control.size = Vector2(40, 40)
	return control


func add_light() -> Environment:
	var environment := Environment.new()
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = BACKGROUND
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color("506080")
	add_camera().environment = environment
	var sun: DirectionalLight3D = add(DirectionalLight3D.new())
	sun.rotation_degrees = Vector3(-50, -30, 0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 10
	return environment


func add_box(at: Vector3, size: Vector3) -> MeshInstance3D:
	var box: MeshInstance3D = add(MeshInstance3D.new())
	box.mesh = BoxMesh.new()
	box.mesh.size = size
	box.position = at
	return box


func scene_of(texture: Texture2D) -> PackedScene:
	var picture_node := TextureRect.new()
	picture_node.texture = texture
	picture_node.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture_node.set_anchors_preset(Control.PRESET_FULL_RECT)
	var packed := PackedScene.new()
	packed.pack(picture_node)
	picture_node.free()
	return packed


## The game's own model is the one that Godot's importer made of the sample, with Godot's materials.
func check_the_break_is_seamless(name: String) -> void:
	var empty := await picture()
	var model: Node3D = add(load("res://models/%s.glb" % name).instantiate())
	var effect := add_effect(name)
	effect.bind(name, model)
	effect.seek(0.249)
	var intact := await picture()
	effect.seek(0.25)
	var broken := await picture()
	var own := changed(empty, intact)
	var jump := mean_distance(intact, broken, own)
	print("  %s: %.2f of 255 over %d pixels" % [name, jump, own.size()])
	check(own.size() > 500 and not model.visible and jump <= 3, "the %s does not jump" % name)
	model.free()
	effect.free()


func test_the_first_broken_frame_is_the_last_intact_one() -> void:
	add_light()
	for name: String in ["crate", "statue", "chest"]:
		await check_the_break_is_seamless(name)


func test_shards_take_the_games_fog_and_tone_mapping() -> void:
	var environment := add_light()
	environment.tonemap_mode = Environment.TONE_MAPPER_FILMIC
	environment.fog_enabled = true
	environment.fog_density = 0.15
	await check_the_break_is_seamless("crate")


func test_a_normal_map_leaves_a_model_with_no_uvs_lit_as_it_was() -> void:
	add_light()
	var empty := await picture()
	var pictures: Array[Image] = []
	for preset: String in ["plain-frosted", "frosted"]:
		var effect := add_effect(preset)
		effect.seek(0.25)
		pictures.append(await picture())
		effect.free()
	check_near(mean_distance(pictures[0], pictures[1], changed(empty, pictures[0])), 0.0, 1)


func test_shards_cast_and_receive_shadows() -> void:
	add_light()
	var effect := add_effect("crate")
	effect.seek(0.4)
	var sunlit := await picture()
	var roof := add_box(Vector3(-1.2, 3, 2), Vector3(4, 0.1, 4))
	roof.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	check(changed(sunlit, await picture()).size() > 300, "a roof darkens them")
	roof.free()
	effect.hide()
	var empty := await picture()
	add_box(Vector3(0, -0.5, 0), Vector3(20, 1, 20))
	var bare_floor := await picture()
	effect.show()
	var with_shadow := changed(bare_floor, await picture()).size()
	check(with_shadow > changed(empty, sunlit).size() + 200, "they darken the floor")


func test_the_skinned_glb_moves_as_the_effect_does() -> void:
	add_light()
	var empty := await picture()
	var effect := add_effect("crate")
	effect.seek(0.5)
	var played := changed(empty, await picture())
	effect.free()
	var baked: Node = add(load("res://models/skinned.glb").instantiate())
	var player: AnimationPlayer = baked.get_node("AnimationPlayer")
	player.play(player.get_animation_list()[0], -1, 0)
	player.seek(0.5, true)
	var skinned := {}
	for at: Vector2i in changed(empty, await picture()):
		skinned[at] = true
	var shared := played.filter(func(at: Vector2i) -> bool: return skinned.has(at)).size()
	check(shared > 1000 and shared > 0.95 * maxi(played.size(), skinned.size()), "%d pixels are shared" % shared)
	check_equal(baked.find_children("*", "MeshInstance3D").size(), 1)


func test_a_flight_passes_over_or_under_the_hud() -> void:
	add_camera()
	var effect := add_mark()
	effect.bind("target", add_control(Vector2(250, 40)))
	effect.seek(1)
	check_near(mark_in(await picture()), Vector2(250, 40), 0.6)
	effect.set_parameter("mark.flight.over_hud", false)
	check(not mark_in(await picture()).is_finite(), "the HUD covers it")
	effect.seek(0.5)
	check(mark_in(await picture()).is_finite(), "it is on its way")
	effect.hide()
	check(not mark_in(await picture()).is_finite(), "it is hidden with its node")


func test_a_flight_starts_where_the_current_camera_sees_its_point() -> void:
	var effect := add_mark()
	effect.position = Vector3(1, 0.2, 0)
	effect.seek(0)
	for kind: String in ["plain", "wide", "orthogonal"]:
		var camera := add_camera(Vector3(kind.length() - 7, 2, 4))
		camera.keep_aspect = Camera3D.KEEP_HEIGHT if kind == "plain" else Camera3D.KEEP_WIDTH
		if kind == "orthogonal":
			camera.set_orthogonal(5, 0.1, 50)
		camera.make_current()
		check_near(mark_in(await picture()), camera.unproject_position(effect.position), 1)


func test_a_flight_joins_two_nodes_of_a_2d_game() -> void:
	var world: Node2D = add(Node2D.new())
	add(Camera2D.new(), world).position = Vector2(1000, 1000)
	var enemy: Node2D = add(Node2D.new(), world)
	enemy.position = Vector2(900, 1030)
	var effect := add_mark(enemy)
	effect.bind("target", add_control(Vector2(250, 40)))
	for layer: String in ["overlay", "world"]:
		effect.set_parameter("mark.flight.layer", layer)
		effect.seek(0)
		check_near(mark_in(await picture()), Vector2(60, 120), 1)
	effect.set_parameter("mark.flight.layer", null)
	effect.seek(1)
	check_near(mark_in(await picture()), Vector2(250, 40), 0.6)


func test_a_flight_lands_on_its_anchor_in_each_stretch_mode() -> void:
	var effect := add_mark()
	effect.bind("target", add_control(Vector2(120, 30)))
	effect.seek(1)
	root.content_scale_size = Vector2i(160, 90)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	check_near(mark_in(await picture()), Vector2(240, 60), 0.6)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	check_near(mark_in(await picture()), Vector2(120, 30), 0.6)
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED


func test_a_flight_in_a_sub_viewport_finds_an_anchor_outside_it() -> void:
	var container: SubViewportContainer = add(SubViewportContainer.new())
	container.position = Vector2(60, 20)
	container.size = Vector2(240, 140)
	container.stretch = true
	container.stretch_shrink = 2
	var viewport: SubViewport = add(SubViewport.new(), container)
	add_camera(Vector3(2, 2, 4), viewport)
	var effect := add_mark(viewport)
	var target := add_control(Vector2(250, 60))
	target.color.a = 0
	effect.bind("target", target)
	effect.seek(1)
	check_near(mark_in(await picture()), Vector2(250, 60), 1.5)


func test_glow_adds_to_what_is_lit_and_to_what_is_not() -> void:
	add_camera().environment = Environment.new()
	var mark := add_mark()
	mark.set_parameter("mark.tint", Color("204000"))
	mark.set_parameter("mark.glow", Color("204080"))
	mark.seek(1)
	for layer: String in ["overlay", "world"]:
		mark.set_parameter("mark.flight.layer", layer)
		var glowing := pixels(await picture(), func(color: Color, _at: Vector2i) -> bool: return distance(color, Color("408080")) < 2)
		check(glowing.size() > 40, "the sprite glows in the " + layer)
	mark.free()
	var crate := add_effect("crate")
	crate.set_parameter("crate.tint", Color.BLACK)
	crate.set_parameter("crate.glow", Color("c06000"))
	for seconds: float in [0.1, 0.3]:
		crate.seek(seconds)
		var glowing := pixels(await picture(), func(color: Color, _at: Vector2i) -> bool: return distance(color, Color("c06000")) < 6)
		check(glowing.size() > 500, "the crate glows at %s s" % seconds)


func add_kick() -> KakeraEffect:
	var effect := add_effect("jolt")
	effect.shake_camera = true
	effect.seek(0.5)
	return effect


func test_shakes_add_up_in_the_picture_and_leave_the_camera_alone() -> void:
	var camera := add_camera()
	var box := add_box(Vector3(1, 0.5, 0), Vector3.ONE * 0.2)
	box.material_override = StandardMaterial3D.new()
	box.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	box.material_override.albedo_color = MARK
	var home := camera.transform
	var kicks: Array[KakeraEffect] = [add_kick(), add_kick()]
	kicks[0].set_parameter("jolt.kick.fov", -10)
	await frames(2)
	var shaken := mark_in(await picture())
	check_equal([camera.transform, camera.fov], [home, 40.0])
	kicks[0].free()
	kicks[1].reduced_motion = true
	check_near(mark_in(await picture()), camera.unproject_position(box.position), 1)
	camera.translate_object_local(Vector3(0.8, 0, 0))
	camera.fov = 30
	check_near(shaken, camera.unproject_position(box.position), 1)


func test_a_flight_stays_on_its_anchor_under_a_shake() -> void:
	add_camera()
	var effect := add_mark()
	effect.bind("target", add_control(Vector2(250, 40)))
	effect.seek(1)
	add_kick()
	await frames(2)
	check_near(mark_in(await picture()), Vector2(250, 40), 0.6)


func test_a_2d_world_shakes_with_the_effects_in_it() -> void:
	var enemy: ColorRect = add(ColorRect.new())
	enemy.position = Vector2(155, 85)
	enemy.size = Vector2(10, 10)
	enemy.color = MARK
	var kick := add_kick()
	await frames(2)
	var shaken := mark_in(await picture())
	check(shaken.x < 145, "the world moves against the camera, to %s" % shaken)
	enemy.self_modulate.a = 0
	add_mark(enemy).seek(0)
	check_near(mark_in(await picture()), shaken, 1)
	kick.stop()
	enemy.self_modulate.a = 1
	check_near(mark_in(await picture()), Vector2(160, 90), 0.6)


func test_an_anchor_swells_about_its_centre_by_the_largest_pulse() -> void:
	var purse := add_control(Vector2(250, 40))
	purse.color = MARK
	var area := func(image: Image) -> float:
		return pixels(image, func(color: Color, _at: Vector2i) -> bool: return distance(color, MARK) < 20).size()
	var effects: Array[KakeraEffect] = [add_effect("coins"), add_effect("coins")]
	for effect: KakeraEffect in effects:
		effect.set_parameter("coins.tint", Color.TRANSPARENT)
		effect.bind("purse", purse)
		effect.pulse_anchors = true
		effect.seek(effect.get_parameter("coins.flight.duration"))
	var swollen := await picture()
	check_near(sqrt(area.call(swollen)), 40 * 1.28, 1.5)
	check_near(mark_in(swollen), Vector2(250, 40), 0.6)
	check_equal(purse.scale, Vector2.ONE)
	for effect: KakeraEffect in effects:
		effect.free()
	check_equal(area.call(await picture()), 1600.0)


func check_change_of_scene(preset: String) -> void:
	var scenes: Array[PackedScene] = [scene_of(load("res://battle.jpg")), scene_of(load("res://meadow.jpg"))]
	var plain: Array[Image] = []
	for index: int in [1, 0]:
		change_scene_to_packed(scenes[index])
		await scene_changed
		plain.push_front(await picture())
	var everywhere := pixels(plain[0], func(_color: Color, at: Vector2i) -> bool: return (at.x + at.y) % 5 == 0)
	var effect := KakeraEffect.change_scene(load("res://effects/%s.kfx.json" % preset), scenes[1])
	var film: Array[Image] = []
	while is_instance_valid(effect):
		await RenderingServer.frame_post_draw
		if is_instance_valid(effect) and effect.is_playing():
			film.append(root.get_texture().get_image())
	film.append(await picture())
	var from_old := film.map(func(frame: Image) -> float: return mean_distance(frame, plain[0], everywhere))
	var from_new := film.map(func(frame: Image) -> float: return mean_distance(frame, plain[1], everywhere))
	check(from_old[0] < 1, "it starts as the old scene: %s" % [from_old])
	check(from_new.back() < 0.01, "it ends as the new one: %s" % [from_new])
	var between := range(film.size()).filter(func(at: int) -> bool: return minf(from_old[at], from_new[at]) > 10)
	check(between.size() >= 2, "both are seen on the way")
	unload_current_scene()


func test_one_call_shatters_the_screen_into_the_next_scene() -> void:
	await check_change_of_scene("screen")


func test_a_reversed_shatter_assembles_the_next_scene() -> void:
	await check_change_of_scene("assemble")
