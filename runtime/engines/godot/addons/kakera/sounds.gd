@tool
extends Node
## Plays the sounds of all effects. It belongs to the tree's root, so a sound rings out after its effect is freed.

const Sounds := preload("sounds.gd")

static var _shared: Sounds

## Each player has the effect's id and the voice that it last played for.
var _voices: Dictionary[AudioStreamPlayer, Array]


## The sound cuts off whatever the effect still plays on that voice.
static func play(effect: KakeraEffect, stream: AudioStream, volume: float, pitch: float, voice: int) -> void:
	if not is_instance_valid(_shared):
		_shared = Sounds.new()
		_shared.process_mode = Node.PROCESS_MODE_ALWAYS
		effect.get_tree().root.add_child(_shared, false, Node.INTERNAL_MODE_BACK)
	var player := _shared._player_for([effect.get_instance_id(), voice])
	player.stream = stream
	player.bus = effect.sound_bus
	player.volume_linear = volume
	player.pitch_scale = pitch
	player.play()


static func stop(effect: KakeraEffect) -> void:
	if is_instance_valid(_shared):
		for player: AudioStreamPlayer in _shared._voices:
			if _shared._voices[player][0] == effect.get_instance_id():
				player.stop()


func _player_for(voice: Array) -> AudioStreamPlayer:
	var player: AudioStreamPlayer = _voices.find_key(voice)
	for other: AudioStreamPlayer in _voices:
		if player == null and not other.playing:
			player = other
	if player == null:
		player = AudioStreamPlayer.new()
		add_child(player)
	_voices[player] = voice
	return player
