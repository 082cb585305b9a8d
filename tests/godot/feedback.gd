extends "suite.gd"
## Hit-stops and sounds. It runs at 60 frames a second. fixtures.py describes the presets.

const Sounds := preload("res://addons/kakera/sounds.gd")


func add_jolt() -> KakeraEffect:
	var effect := add_effect("jolt")
	effect.scale_time = true
	effect.play()
	return effect


## How many of the next frames the game's clock all but stands still for.
func stopped_frames(count: int, each_frame := Callable()) -> int:
	var stopped := 0
	for frame: int in count:
		await process_frame
		stopped += int(Engine.time_scale < 0.001)
		if each_frame.is_valid():
			each_frame.call(frame)
	return stopped


func sounding() -> Array[Node]:
	var players := Sounds._shared.get_children() if is_instance_valid(Sounds._shared) else ([] as Array[Node])
	return players.filter(func(player: AudioStreamPlayer) -> bool: return player.playing)


## The mixer lets go of a stopped sound on its own thread.
func silence() -> void:
	for player: AudioStreamPlayer in sounding():
		player.stop()
	OS.delay_msec(200)
	await frames(2)


func test_feedback_is_only_reported_until_it_is_asked_for() -> void:
	var effect := add_effect("jolt")
	effect.play()
	check_equal(await stopped_frames(25), 0)
	var feedback := effect.get_feedback()
	check_equal([feedback.time_scale, feedback.camera_offset], [0.0, Vector3(0.4, 0, 0)])
	effect.reduced_motion = true
	feedback = effect.get_feedback()
	check_equal([feedback.time_scale, feedback.camera_offset], [0.0, Vector3.ZERO])
	var coins := add_effect("coins")
	coins.skip()
	check_equal([coins.get_feedback().anchors.purse.paid, coins.get_feedback().anchors.purse.arrivals], [30.0, 3])


func test_a_hit_stop_ends_on_time_and_gives_the_games_own_scale_back() -> void:
	Engine.time_scale = 0.5
	await frames(1)
	var effect := add_jolt()
	var unscaled := add_effect("unscaled-coins")
	unscaled.set_parameter("coins.flight.duration", 3)
	unscaled.play()
	check_near(float(await stopped_frames(90)), 30.0, 1)
	check_equal(Engine.time_scale, 0.5)
	check_near(effect.time, 0.5, 0.02)
	check_near(unscaled._playback._unscaled_time, 1.5, 0.04)


func test_the_slowest_of_several_hit_stops_counts() -> void:
	var slow := add_jolt()
	slow.set_parameter("jolt.stop.time_scale", 0.5)
	slow.set_parameter("jolt.stop.duration", 1)
	add_jolt().set_parameter("jolt.stop.time_scale", 0.25)
	var scales := []
	for wait: int in [30, 30, 30]:
		await frames(wait)
		scales.append(Engine.time_scale)
	check_equal(scales, [0.25, 0.5, 1.0])


func test_a_hit_stop_goes_with_its_effect() -> void:
	var endings: Array[Callable] = [
		func(effect: KakeraEffect) -> void: effect.free(),
		func(effect: KakeraEffect) -> void: effect.stop(),
		func(effect: KakeraEffect) -> void: effect.skip(),
		func(effect: KakeraEffect) -> void: effect.preset = null,
		func(effect: KakeraEffect) -> void: effect.scale_time = false,
		func(effect: KakeraEffect) -> void: effect.process_mode = Node.PROCESS_MODE_DISABLED,
	]
	for end: Callable in endings:
		var effect := add_jolt()
		check(await stopped_frames(20) > 0, "it stops the game")
		end.call(effect)
		await frames(1)
		check_equal(Engine.time_scale, 1.0)
	var held := add_effect("jolt")
	held.scale_time = true
	held.seek(0.3)
	check_equal(await stopped_frames(5), 0)


func test_a_scale_that_the_game_sets_during_a_hit_stop_is_kept() -> void:
	for scale: float in [0.0, 2.0]:
		Engine.time_scale = 1
		var effect := add_jolt()
		await frames(20)
		Engine.time_scale = scale
		await frames(3)
		check(Engine.time_scale < 0.001, "it is still stopped")
		effect.free()
		check_equal(Engine.time_scale, scale)


func test_a_parameter_that_changes_in_every_frame_does_not_prolong_a_hit_stop() -> void:
	var effect := add_jolt()
	var grow := func(frame: int) -> void: effect.set_parameter("jolt.size", 1 + frame / 100.0)
	check_near(float(await stopped_frames(70, grow)), 30.0, 2)


func test_an_effect_that_pulses_an_anchor_finishes_after_its_last_pulse() -> void:
	for pulses: bool in [false, true]:
		var effect := add_effect("coins")
		effect.bind("purse", add(Control.new()))
		effect.pulse_anchors = pulses
		effect.play()
		await effect.finished
		check_near(effect.time, effect.get_duration() + (0.3 if pulses else 0.0), 0.02)


func test_each_kind_of_sound_plays_on_its_voices_and_outlives_its_effect() -> void:
	for ending: String in ["wav", "ogg", "mp3", "flac"]:
		var effect := add_effect("chime-" + ending)
		effect.finished.connect(effect.queue_free)
		effect.play()
		await frames(70)
		var pitches := sounding().map(func(player: AudioStreamPlayer) -> int: return roundi(12 * log(player.pitch_scale) / log(2)))
		pitches.sort()
		check_equal([ending, pitches, is_instance_valid(effect)], [ending, [4, 5], false])
		for player: AudioStreamPlayer in sounding():
			check_near(player.stream.get_length(), 20.0, 0.2)
			check_near(player.volume_linear, 0.5, 1e-4)
		await silence()
	check_equal(Sounds._shared.get_child_count(), 2)


func test_sounds_go_to_their_bus_and_a_jump_or_a_stop_is_silent() -> void:
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Effects")
	var effect := add_effect("chime-wav")
	effect.sound_bus = &"Effects"
	effect.skip()
	effect.seek(0.3)
	effect.play_sounds = false
	effect.play()
	await frames(20)
	check_equal(sounding().size(), 0)
	effect.play_sounds = true
	await frames(20)
	check(not sounding().is_empty() and sounding()[0].bus == &"Effects", "it plays on the bus")
	effect.stop()
	check_equal(sounding().size(), 0)
	await silence()
	AudioServer.remove_bus(1)


func test_a_sound_that_is_missing_or_of_another_kind_is_named() -> void:
	var path := "res://effects/own-sound.kfx.json"
	var sound := {"kind": "sound", "name": "ding", "file": "own.flac"}
	var actor := {"kind": "sprite", "name": "a", "effects": [sound]}
	write(path, JSON.stringify({"format": "kakera-preset", "version": 2, "actors": [actor]}))
	check_has("".join(KakeraPreset.from_file(path).get_problems()), '"own.flac" is missing')
	DirAccess.copy_absolute("res://sources/tone.flac", "res://effects/own.flac")
	var effect: KakeraEffect = add(KakeraEffect.new())
	effect.preset = KakeraPreset.from_file(path)
	effect.play()
	await frames(3)
	check_has(errors(), '"own.flac" is damaged, or is not WAV, Ogg Vorbis or MP3')
	DirAccess.remove_absolute("res://effects/own.flac")
	DirAccess.remove_absolute(path)
