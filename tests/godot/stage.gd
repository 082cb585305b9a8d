extends SubViewport
## A preset on a copy of the stage that it was previewed on, without the stand-in HUD.

var effect := KakeraEffect.new()
var camera := Camera3D.new()

var _preview: Dictionary
var _stage: Dictionary
var _folder: String
var _points: Dictionary[String, Node3D]
var _environment := Environment.new()


## `skies` is the folder that `kakera-generate skies` wrote.
func _init(path: String, picture_size: Vector2i, skies: String) -> void:
	size = picture_size
	own_world_3d = true
	msaa_3d = Viewport.MSAA_4X
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_folder = path.get_base_dir()
	_preview = JSON.parse_string(FileAccess.get_file_as_string(path)).preview
	_stage = _preview.stage
	camera.fov = _stage.fov_y
	if _stage.ortho_height > 0:
		camera.set_orthogonal(_stage.ortho_height, 0.05, 100)
	camera.environment = _environment
	camera.look_at_from_position(_vector(_stage.camera_position), _vector(_stage.look_at))
	if _stage.flat and _stage.pixel_art:
		var rows := size.y / maxf(roundf(mini(size.x, size.y) / _stage.pixel_rows), 1)
		camera.set_orthogonal((_stage.ortho_height if _stage.ortho_height > 0 else 4.0) * rows / _stage.pixel_rows, 0.05, 100)
		camera.transform = Transform3D(Basis(), _vector(_stage.look_at) + Vector3.BACK * 10)
	add_child(camera)
	_add_light(skies)
	effect.preset = KakeraPreset.from_file(path)
	effect.floor_mode = KakeraEffect.FloorMode.AT_HEIGHT if _stage.floor else KakeraEffect.FloorMode.NONE
	effect.floor_height = _stage.floor_height
	effect.shake_camera = true
	effect.play_sounds = false
	for point: Dictionary in _stage.get("points", []):
		if point.name in effect.preset.points:
			_points[point.name] = Node3D.new()
			add_child(_points[point.name])
			effect.bind(point.name, _points[point.name])
	for slot: int in effect.preset.slots.size():
		effect.set_texture(effect.preset.slots[slot].name, effect.preset.get_texture(slot))
	add_child(effect)


## The time is the editor's, which runs on through a hit-stop. A game at 1,000 frames a second plays up to it.
func show_moment(seconds: float) -> void:
	const STEP := 0.001
	var game := 0.0
	var playback := effect._playback
	for step: int in roundi(seconds / STEP):
		_place_points(step * STEP)
		playback.seek(game, step * STEP)
		game += STEP * effect.get_feedback().time_scale
	_place_points(seconds)
	playback.seek(game, seconds)


func _place_points(seconds: float) -> void:
	for point: Dictionary in _stage.get("points", []):
		if _points.has(point.name):
			_points[point.name].position = _position_at(point, seconds)
			_points[point.name].rotation_degrees = _vector(point.rotation)


func _add_light(skies: String) -> void:
	var colors: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(skies.path_join("skies.json")))[_stage.sky]
	var sun := DirectionalLight3D.new()
	var irradiance := _vector(colors.sun_irradiance) / PI
	sun.light_energy = irradiance[irradiance.max_axis_index()]
	sun.light_color = _color(irradiance / sun.light_energy)
	sun.light_energy *= _stage.sun_strength
	sun.rotation_degrees = Vector3(-_stage.sun_height, _stage.sun_heading, 0)
	sun.shadow_enabled = not _stage.backdrop
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 3 * camera.position.distance_to(_vector(_stage.look_at))
	add_child(sun)
	if _stage.backdrop:
		_environment.background_mode = Environment.BG_COLOR
		_environment.background_color = Image.load_from_file(_folder.path_join(_stage.backdrop)).get_pixel(0, 0)
	else:
		_add_sky(Image.load_from_file(skies.path_join(_stage.sky + ".hdr")), colors)
		_add_scenery(colors)


func _add_sky(panorama: Image, colors: Dictionary) -> void:
	var material := ShaderMaterial.new()
	material.shader = preload("sky.gdshader")
	material.set_shader_parameter(&"panorama", ImageTexture.create_from_image(panorama))
	material.set_shader_parameter(&"zenith", _vector(colors.zenith))
	material.set_shader_parameter(&"horizon", _vector(colors.horizon))
	_environment.sky = Sky.new()
	_environment.sky.sky_material = material
	_environment.sky.radiance_size = Sky.RADIANCE_SIZE_128
	_environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	_environment.background_mode = Environment.BG_SKY
	_environment.tonemap_exposure = 2.0 ** _stage.exposure
	_environment.fog_enabled = true
	_environment.fog_mode = Environment.FOG_MODE_DEPTH
	_environment.fog_density = 1
	_environment.fog_sky_affect = 0
	_environment.fog_light_color = _color(_vector(colors.horizon))
	_environment.fog_depth_begin = 1.5 * camera.position.distance_to(_vector(_stage.look_at))
	_environment.fog_depth_end = 6 * _environment.fog_depth_begin
	_environment.fog_depth_curve = 0.6
	_environment.adjustment_enabled = true
	_environment.adjustment_color_correction = _neutral_toe()


## Godot has no Khronos PBR Neutral, the editor's tone mapping. Below white, that mostly takes away a little grey.
func _neutral_toe() -> ImageTexture3D:
	const SIDE := 48
	var slices: Array[Image] = []
	for blue: int in SIDE:
		slices.append(Image.create_empty(SIDE, SIDE, false, Image.FORMAT_RGB8))
		for green: int in SIDE:
			for red: int in SIDE:
				var light := (Color(red + 0.5, green + 0.5, blue + 0.5) / SIDE).srgb_to_linear()
				var least := minf(light.r, minf(light.g, light.b))
				var grey := least - 6.25 * least * least if least < 0.08 else 0.04
				slices[blue].set_pixel(red, green, _color(Vector3(light.r, light.g, light.b) - Vector3.ONE * grey))
	var table := ImageTexture3D.new()
	table.create(Image.FORMAT_RGB8, SIDE, SIDE, SIDE, false, slices)
	return table


func _add_scenery(colors: Dictionary) -> void:
	if _stage.floor:
		var ground := _box(Vector3(400, 1, 400), _color(0.85 * _vector(colors.floor)))
		ground.position.y = _stage.floor_height - 0.5
	for prop: Dictionary in _stage.get("props", []):
		if not prop.model:
			var box := _box(_vector(prop.size), Color(prop.color))
			box.position = _vector(prop.position)
			box.rotation_degrees = _vector(prop.rotation)


func _box(sides: Vector3, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.metallic_specular = 0
	var node := MeshInstance3D.new()
	node.mesh = BoxMesh.new()
	node.mesh.size = sides
	node.material_override = material
	add_child(node)
	return node


func _position_at(point: Dictionary, seconds: float) -> Vector3:
	var keys: Array = point.position_keys
	var place := _vector(keys[0].slice(1) if keys else point.position)
	for index: int in range(1, keys.size()):
		var share := clampf(inverse_lerp(keys[index - 1][0], keys[index][0], seconds), 0, 1)
		place = place.lerp(_vector(keys[index].slice(1)), share)
	return place


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _color(light: Vector3) -> Color:
	return Color(light.x, light.y, light.z).linear_to_srgb()
