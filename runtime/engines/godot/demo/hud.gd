extends CanvasLayer
## The score that shards fly to, the streak, and a level's title.

const _GOLD := Color("ffd257")

var score_icon := TextureRect.new()

var _score := _label(44, Color.WHITE)
var _title := _label(52, Color.WHITE)


func _ready() -> void:
	Input.set_default_cursor_shape(Input.CURSOR_CROSS)
	score_icon.texture = preload("shard.svg")
	score_icon.position = Vector2(16, 8)
	_score.position = Vector2(76, 2)
	var style := StyleBoxFlat.new()
	style.bg_color = Color("141a2ad8")
	style.set_corner_radius_all(18)
	var panel := Panel.new()
	panel.add_theme_stylebox_override(&"panel", style)
	panel.size = Vector2(200, 64)
	panel.add_child(score_icon)
	panel.add_child(_score)
	add_child(panel)
	panel.set_anchors_and_offsets_preset(Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_KEEP_SIZE, 24)
	_title.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	add_child(_title)
	_title.set_anchors_and_offsets_preset(Control.PRESET_TOP_WIDE)
	_title.offset_top = 120


func announce(text: String) -> void:
	_title.text = text
	create_tween().tween_property(_title, ^"modulate:a", 0.0, 0.6).set_delay(2.4)


func show_score(score: int) -> void:
	_score.text = str(score)


## A streak of 0 is a miss.
func show_shot(pixel: Vector2, streak: int) -> void:
	var label := _label(34, _GOLD if streak > 0 else Color.LIGHT_GRAY)
	label.text = "×%d" % streak if streak > 0 else "miss"
	label.position = pixel + Vector2(16, -56)
	add_child(label)
	var tween := label.create_tween().set_parallel()
	tween.tween_property(label, ^"position:y", -40.0, 0.7).as_relative()
	tween.tween_property(label, ^"modulate:a", 0.0, 0.3).set_delay(0.4)
	tween.chain().tween_callback(label.queue_free)


func _label(size: int, color: Color) -> Label:
	var label := Label.new()
	label.label_settings = LabelSettings.new()
	label.label_settings.font_size = size
	label.label_settings.font_color = color
	label.label_settings.outline_size = 8
	label.label_settings.outline_color = Color("141a2a")
	return label
