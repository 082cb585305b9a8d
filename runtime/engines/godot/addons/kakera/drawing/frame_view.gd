@tool
extends Node3D
## Shows an instance's frames. It keeps a node for each draw, and most frames change only one texture.

const DrawView := preload("draw_view.gd")
const GameInputs := preload("../game_inputs.gd")
const Materials := preload("materials.gd")
const MeshView := preload("mesh_view.gd")
const ModelView := preload("model_view.gd")
const Overlay := preload("overlay.gd")

enum Layer { WORLD, UNDER_HUD, OVER_HUD }

const _TEXTURE_WIDTH := 256
const _TEXEL_BYTES := 16

var _effect: KakeraEffect
var _instance: RefCounted
var _inputs: GameInputs
var _meshes: Dictionary[Vector2i, ArrayMesh]
var _image := Image.new()
var _pieces := ImageTexture.new()
var _given_textures: Dictionary[String, Texture2D]
var _capture: Texture2D
var _bound_actors: Array = []

var _draws: Array = []
var _views: Dictionary[String, DrawView]
var _shown: Array[DrawView] = []
var _animated: Array[ModelView] = []
var _overlays: Array[Overlay] = []
var _intact_actors: Array[int] = []
## The box that the world's draws are culled by. It has room to spare, so that it seldom changes.
var _box := AABB()
var _in_world := false
var _stale := false
var _had_camera := false
var _pixel_size := 1.0


## The last frame that `viewport` drew, or null where nothing is drawn.
static func capture(viewport: Viewport) -> Texture2D:
	if DisplayServer.get_name() == "headless":
		return null
	var image := viewport.get_texture().get_image()
	if image == null or image.is_empty():
		return null
	image.convert(Image.FORMAT_RGB8)
	if viewport.use_hdr_2d and RenderingServer.get_rendering_device() != null:
		image.linear_to_srgb()
	return ImageTexture.create_from_image(image)


func _init() -> void:
	# Poses are in the world, and this node's parent is no Node3D, so it stands at the origin.
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	visibility_changed.connect(_arrange)


func _exit_tree() -> void:
	_use_overlays([])
	_free_views(true)


func start(effect: KakeraEffect, instance: RefCounted, inputs: GameInputs) -> void:
	clear()
	_free_views(false)
	_draws = []
	_effect = effect
	_instance = instance
	_inputs = inputs
	var preset := effect.preset
	_meshes = preset.meshes.meshes_for(instance)
	for slot: int in preset.slots.size():
		if not preset.slots[slot].capture:
			preset.get_texture(slot)
	for actor: int in preset.actors.size():
		if actor not in _bound_actors:
			preset.get_model(preset.actors[actor])


## The game draws the intact models of these actors itself.
func set_bound_actors(actors: Array) -> void:
	if actors != _bound_actors:
		_bound_actors = actors
		_stale = true


func set_texture(slot: String, texture: Texture2D) -> void:
	_given_textures[slot] = texture
	_stale = true


func forget_capture() -> void:
	_capture = null
	_stale = true


func shows_intact(actor: int) -> bool:
	return actor in _intact_actors


func is_empty() -> bool:
	return _draws.is_empty()


func clear() -> void:
	_show_only([])
	_use_overlays([])
	_stale = true


func update() -> void:
	_instance.draw()
	var texels: Variant = _instance.new_texels()
	if texels != null:
		_upload(texels)
	var draws: Variant = _instance.new_draws()
	if draws != null or _stale or _inputs.has_camera != _had_camera or _inputs.pixel_size != _pixel_size:
		_draws = _draws if draws == null else draws
		_stale = false
		_arrange()
	if texels != null and _in_world:
		_fit_box()
	for view: ModelView in _animated:
		view.pose(_instance.clip_times(view.draw_index))


func _upload(texels: PackedByteArray) -> void:
	@warning_ignore("integer_division")
	var rows := texels.size() / (_TEXTURE_WIDTH * _TEXEL_BYTES)
	var resized := rows != _image.get_height()
	_image.set_data(_TEXTURE_WIDTH, rows, false, Image.FORMAT_RGBAF, texels)
	if resized:
		_pieces.set_image(_image)
	else:
		RenderingServer.texture_2d_update(_pieces.get_rid(), _image, 0)


func _fit_box() -> void:
	var bounds: Variant = _instance.bounds()
	if bounds == null:
		return
	var box: AABB = bounds
	if not _box.encloses(box) or _box.get_longest_axis_size() > 2 * box.get_longest_axis_size():
		_box = box.grow(0.15 * box.get_longest_axis_size())
		for view: DrawView in _shown:
			view.set_bounds(_box)


## Gives each draw its node and its material.
func _arrange() -> void:
	if _stale or _instance == null or not is_inside_tree():
		return
	_had_camera = _inputs.has_camera
	_pixel_size = _inputs.pixel_size
	_intact_actors.clear()
	_in_world = false
	var shown: Array[DrawView] = []
	var overlays: Array[Overlay] = []
	for index: int in _draws.size():
		var draw: Dictionary = _draws[index]
		var intact: bool = draw.mesh == 0 and draw.layer == Layer.WORLD
		if intact:
			_intact_actors.append(draw.actor)
		if not visible or (intact and draw.actor in _bound_actors):
			continue
		var overlay := _overlay_for(draw)
		var view := _view_for(draw, overlay, shown)
		if view != null:
			view.show_draw(draw, index, _materials_for(overlay))
			shown.append(view)
			_in_world = _in_world or overlay == null
			if overlay != null:
				overlays.append(overlay)
	_show_only(shown)
	_use_overlays(overlays)
	_box = AABB()
	_fit_box()


## It is null for what is drawn in the game's own world.
func _overlay_for(draw: Dictionary) -> Overlay:
	var canvas_layer := _effect.over_hud_layer if draw.layer == Layer.OVER_HUD else _effect.under_hud_layer
	var in_3d: bool = draw.layer == Layer.WORLD and _had_camera
	# Screens and sheets on the HUD stay sharp, since a capture must be shown exactly as it was taken.
	if _effect.has_pixel_look() and not draw.is_sheet and not (Engine.is_editor_hint() and in_3d):
		var stage := _effect.preset.stage
		var outline := Color.from_string(stage.outline_color, Color.BLACK) if stage.outline else Color(0, 0, 0, 0)
		return Overlay.of(self, -1 if in_3d else canvas_layer, _pixel_size, outline, stage.palette)
	return null if in_3d else Overlay.of(self, canvas_layer)


func _view_for(draw: Dictionary, overlay: Overlay, taken: Array[DrawView]) -> DrawView:
	var parent := self as Node if overlay == null else overlay.scene as Node
	var key := "%d %d %d %d" % [draw.actor, draw.mesh, draw.section, parent.get_instance_id()]
	while _views.has(key) and _views[key] in taken:
		key += "+"
	if not _views.has(key):
		var preset := _effect.preset
		if draw.mesh != 0:
			_views[key] = MeshView.new(_meshes[Vector2i(draw.mesh, draw.section)])
		elif preset.get_model(preset.actors[draw.actor]) != null:
			_views[key] = ModelView.new(preset.get_model(preset.actors[draw.actor]))
		else:
			_effect.report(['The preset brings no model for "%s". Bind one.' % preset.actors[draw.actor]])
			return null
		parent.add_child(_views[key])
	_views[key].in_overlay = overlay != null
	_views[key].render_layers = _effect.render_layers if overlay == null else 1
	return _views[key]


func _materials_for(overlay: Overlay) -> Materials:
	var uniforms := {"pieces": _pieces}
	if overlay != null:
		uniforms.merge(overlay.uniforms())
		uniforms.to_eye = _inputs.eye.basis.z
		uniforms.light_bands = _effect.preset.stage.light_bands if _effect.has_pixel_look() else 0.0
	return Materials.new(overlay != null, uniforms, _texture)


func _texture(slot: int) -> Texture2D:
	var preset := _effect.preset
	var given: Texture2D = _given_textures.get(preset.slots[slot].name)
	if given != null:
		return given
	if not preset.slots[slot].capture or Engine.is_editor_hint():
		return preset.get_texture(slot)
	if _capture == null:
		_capture = capture(get_viewport())
	return _capture


func _show_only(views: Array[DrawView]) -> void:
	for view: DrawView in _shown:
		view.visible = view in views
	_animated.clear()
	for view: DrawView in views:
		view.show()
		if view is ModelView and view.is_animated():
			_animated.append(view)
	_shown = views


func _use_overlays(overlays: Array[Overlay]) -> void:
	for overlay: Overlay in overlays:
		overlay.set_used(self, true)
	for overlay: Variant in _overlays:
		if is_instance_valid(overlay) and overlay not in overlays:
			overlay.set_used(self, false)
	_overlays = overlays


## Nodes in an overlay are not this one's children, so they have to go when it leaves its viewport.
func _free_views(only_in_overlays: bool) -> void:
	for key: String in _views.keys():
		var view: Variant = _views[key]
		if not is_instance_valid(view):
			_views.erase(key)
		elif view.in_overlay or not only_in_overlays:
			view.hide()
			view.queue_free()
			_views.erase(key)
		else:
			view.hide()
	_shown = []
	_animated = []
	_stale = true
