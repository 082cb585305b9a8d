extends AudioStreamPlayer
## The game's one sound of its own. The presets bring the others.

const _RATE := 22050
const _SECONDS := 0.16


func _init() -> void:
	var samples := PackedByteArray()
	samples.resize(2 * int(_SECONDS * _RATE))
	for index: int in int(_SECONDS * _RATE):
		var t := float(index) / _RATE
		var bang := (0.5 * randf_range(-1, 1) + sin(900 * t / (1 + 9 * t))) * exp(-32 * t)
		samples.encode_s16(2 * index, int(9000 * bang))
	var wave := AudioStreamWAV.new()
	wave.format = AudioStreamWAV.FORMAT_16_BITS
	wave.mix_rate = _RATE
	wave.data = samples
	stream = wave
	max_polyphony = 4
