@tool
extends Node
## Runs the runtime's instance for a [KakeraEffect], whose hidden child it is.
##
## It is a node of its own so that it runs in a pause, when actors on the unscaled clock go on, and
## after the game has moved its camera.

const Bindings := preload("bindings.gd")
const Damage := preload("damage.gd")
const FrameView := preload("drawing/frame_view.gd")
const GameClock := preload("feedback/game_clock.gd")
const GameInputs := preload("game_inputs.gd")
const HostBodies := preload("host_bodies.gd")
const PictureFeedback := preload("feedback/picture_feedback.gd")
const Sounds := preload("sounds.gd")
const StandingCollider := preload("standing_collider.gd")

enum State {
	IDLE,  ## Nothing is shown.
	HELD,  ## One moment is shown.
	STARTING,  ## The next tick is the first.
	PLAYING,
	FINISHED,  ## What stays, such as a window's frame, is still shown.
}

var state := State.IDLE
var game_time := 0.0
var view := FrameView.new()
var bindings := Bindings.new()
var damage := Damage.new()
## The position, direction and strength of the game's own blow. The position is null without one.
var hit: Array = [null, Vector3.ZERO, 1.0]
## What the runtime finds wrong now.
var problems := PackedStringArray()

var _effect: KakeraEffect
var _instance: RefCounted
var _inputs: GameInputs
var _models: Dictionary[int, Node3D]
## Each actor with the motion "host" has an entry, which is null until it breaks.
var _bodies: Dictionary[int, HostBodies]
## In a preset that takes hits, each actor that breaks has an entry, which is null while nothing is shown.
var _standing: Dictionary[int, StandingCollider]
var _aspect := 0.0
var _has_sounds := false
var _unscaled_time := 0.0
## Both clocks at the tick in which the latest hit-stop began, or nothing.
var _stop_began := PackedFloat64Array()
var _time_scale := 1.0
var _ticked_at := 0
## It counts jumps, so that a tick can tell when a handler of its signals has made one.
var _jumps := 0
var _reloads := OS.has_feature("editor_runtime")


func _init(effect: KakeraEffect) -> void:
	_effect = effect
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = 1000
	add_child(view)


func _ready() -> void:
	set_process(state != State.IDLE)


func _exit_tree() -> void:
	_drop_bodies()
	_withdraw_feedback()


func _process(delta: float) -> void:
	if _reloads:
		_effect.preset.reload_if_changed()
	var real_delta := (Time.get_ticks_usec() - _ticked_at) / 1e6
	_ticked_at = Time.get_ticks_usec()
	var time_scale := GameClock.frame_scale()
	if state == State.HELD:
		seek(game_time, _unscaled_time)
	elif prepare() and (_effect.can_process() or get_tree().paused):
		tick(delta if _effect.can_process() else 0.0, delta / time_scale if time_scale > 0 else real_delta)
	else:
		_withdraw_feedback()


## Makes the instance and uploads its meshes, if that is still to do. Returns whether it can play.
func prepare() -> bool:
	var preset := _effect.preset
	if preset == null or not preset.is_valid() or not is_inside_tree():
		return false
	if _instance != null:
		return true
	_aspect = GameInputs.picture_size(self).aspect()
	_instance = preset.instantiate(_aspect, _effect.reduced_motion, _effect.get_overrides())
	_has_sounds = preset.decode_sounds()
	_bodies = {}
	_standing = {}
	for parameter: String in preset.parameters:
		if parameter.match("*.*.motion"):
			var actor := preset.actors.find(parameter.get_slice(".", 0))
			if _effect.get_parameter(parameter) == "host":
				_bodies[actor] = null
			if preset.takes_hits() and not Engine.is_editor_hint():
				_standing[actor] = null
	_inputs = GameInputs.new(_effect, {})
	_restart()
	view.start(_effect, _instance, _inputs)
	if state in [State.PLAYING, State.FINISHED]:
		_inputs.send(_instance, 0)
		# Otherwise the hit-stop would begin anew, and for ever if a parameter changes in each frame.
		if _stop_began and _stop_began[1] <= _unscaled_time:
			_instance.seek(_stop_began[0], _stop_began[1])
		_instance.seek(game_time, _unscaled_time)
	return true


## Drops the instance, whose options have changed. The next tick makes another at the same time.
func invalidate() -> void:
	_instance = null
	_bodies = {}
	_standing = {}
	problems = []
	if _effect.preset == null or not _effect.preset.is_valid():
		stop()


func rebind() -> void:
	if _instance != null and is_inside_tree():
		_inputs.rebind(bindings.nodes(_effect))
		_models = bindings.models(_effect)
		view.set_bound_actors(_models.keys())


## The runtime's instance, or null when it cannot play.
func instance() -> RefCounted:
	return _instance if prepare() else null


## Returns why the hit is refused, or nothing.
func add_hit(added: Dictionary) -> String:
	var refusal := damage.add_hit(_instance, added)
	if refusal.is_empty() and state == State.FINISHED:
		_enter(State.PLAYING)
	return refusal


## Returns why any of the hits is refused, or nothing.
func set_hits(hits: Array) -> String:
	damage.hits = []
	_restart()
	var refusal := ""
	for each: Variant in hits:
		var own := damage.add_hit(_instance, each) if each is Dictionary else "A hit must be a Dictionary."
		refusal = refusal if refusal else own
	seek(game_time, _unscaled_time)
	return refusal


func duration() -> float:
	return _instance.duration() if prepare() else 0.0


func play() -> void:
	if _reloads:
		_effect.preset.reload_if_changed()
	if absf(log(GameInputs.picture_size(self).aspect() / _aspect)) > 0.02:
		invalidate()
	prepare()
	damage.hits = []
	_restart()
	view.forget_capture()
	_stop_began = []
	game_time = 0
	_unscaled_time = 0
	_enter(State.STARTING)


func stop() -> void:
	_enter(State.IDLE)
	damage.hits = []
	_drop_bodies()
	game_time = 0
	_unscaled_time = 0
	view.clear()
	bindings.show_models()
	_withdraw_feedback()
	Sounds.stop(_effect)


func seek(game: float, unscaled: float) -> void:
	game_time = game
	_unscaled_time = unscaled
	if not prepare():
		return
	# In the editor a break follows its node. Shards in the game's physics cannot be wound to a time.
	if state == State.IDLE or Engine.is_editor_hint() or _bodies.values().any(is_instance_valid):
		_restart()
	_enter(State.PLAYING if state in [State.STARTING, State.PLAYING] else State.HELD)
	_inputs.send(_instance, 0)
	_instance.seek(game, unscaled)
	_show()
	_ask_for_feedback()


func skip() -> void:
	if state in [State.IDLE, State.FINISHED]:
		play()
	prepare()
	_enter(State.PLAYING)
	_inputs.send(_instance, 0)
	var left := maxf(_instance.duration() - minf(game_time, _unscaled_time), 0) + 1e-6
	game_time += left
	_unscaled_time += left
	_after_move(_instance.skip(), true)


func tick(game_delta: float, unscaled_delta: float) -> void:
	if state == State.STARTING:
		state = State.PLAYING
		game_delta = 0
		unscaled_delta = 0
	game_time += game_delta
	_unscaled_time += unscaled_delta
	_inputs.send(_instance, game_delta)
	var event_count: int = _instance.advance(game_time, _unscaled_time)
	for actor: int in _bodies:
		_step_bodies(actor, game_delta)
	_after_move(event_count, false)


func _enter(new_state: State) -> void:
	state = new_state
	_jumps += 1
	_ticked_at = Time.get_ticks_usec()
	set_process(state != State.IDLE)


func _restart() -> void:
	_drop_bodies()
	rebind()
	_instance.reset(_effect.random_seed)
	_instance.set_hit(hit[0], hit[1], hit[2])
	damage.send(_instance)


func _drop_bodies() -> void:
	for actor: int in _bodies:
		_bodies[actor] = null
	for actor: int in _standing:
		_standing[actor] = null


func _step_bodies(actor: int, seconds: float) -> void:
	var shards: Variant = _instance.loose_bodies(actor, _bodies[actor].loose_count if _bodies[actor] else 0)
	if shards != null:
		var own: Array[RID] = []
		if is_instance_valid(_models.get(actor)):
			own = HostBodies.colliders_of(_models[actor])
		if _bodies[actor] == null:
			_bodies[actor] = HostBodies.new()
		_bodies[actor].add(_effect, shards, own)
	if _bodies[actor] != null:
		_instance.place_bodies(actor, _bodies[actor].step(seconds))


func _show() -> void:
	view.update()
	for actor: int in _standing:
		if _standing[actor] == null:
			_standing[actor] = StandingCollider.new(_effect, _instance, actor)
		_standing[actor].follow(_effect, _instance)
	for actor: int in _models:
		if is_instance_valid(_models[actor]):
			var gone := _inputs.has_every_point() and not view.shows_intact(actor)
			bindings.set_hidden(_effect.preset.actors[actor], _models[actor], gone)
	var found: Variant = _instance.new_problems()
	if found != null:
		problems = found
		_effect.report(problems)


## Returns whether an anchor is pulsing.
func _ask_for_feedback() -> bool:
	var wanted := _effect.shake_camera or _effect.scale_time or _effect.pulse_anchors
	if not wanted or Engine.is_editor_hint() or state == State.FINISHED:
		_withdraw_feedback()
		return false
	var feedback: Dictionary = _instance.feedback()
	# A held moment would stop the game for good.
	var time_scale: float = feedback.time_scale if _effect.scale_time and state == State.PLAYING else 1.0
	if time_scale < _time_scale:
		_stop_began = [game_time, _unscaled_time]
	_time_scale = time_scale
	GameClock.ask(get_instance_id(), time_scale)
	var shake := _inputs.shake_in(feedback) if _effect.shake_camera else PictureFeedback.Shake.new()
	var pulses: Dictionary[int, float] = {}
	if _effect.pulse_anchors:
		pulses = _inputs.pulses_in(feedback)
	PictureFeedback.ask(get_instance_id(), get_viewport(), shake, pulses)
	return not pulses.is_empty()


func _withdraw_feedback() -> void:
	_time_scale = 1
	GameClock.ask(get_instance_id(), 1.0)
	PictureFeedback.withdraw(get_instance_id())


func _play_sounds(events: Array) -> void:
	for event: Array in events:
		var stream: AudioStream = _effect.preset.get_sound(event[3]) if event[3] >= 0 else null
		if stream != null:
			Sounds.play(_effect, stream, event[4], event[5], event[6])


func _after_move(event_count: int, skipped: bool) -> void:
	_show()
	var jumps := _jumps
	var with_sounds := _has_sounds and _effect.play_sounds and not skipped
	# The runtime finishes at the last arrival, whose pulse has then only begun.
	var pulsing := not skipped and _ask_for_feedback()
	var ended: bool = _instance.finished() and not pulsing
	if ended:
		_withdraw_feedback()
	if event_count > 0 and (with_sounds or _effect.effect_event.has_connections()):
		var events: Array = _instance.events()
		if with_sounds:
			_play_sounds(events)
		for event: Array in events:
			_effect.effect_event.emit(event[0], event[1], event[2])
	if not ended or jumps != _jumps:
		return
	if view.is_empty() and not _effect.preset.takes_hits():
		_drop_bodies()
		set_process(false)
	if state == State.PLAYING:
		state = State.FINISHED
		_effect.finished.emit()
