@tool
extends RefCounted
## Slows [member Engine.time_scale] by the least scale that any effect asks for, and puts the game's own back.

## A stop leaves the clock this much, so that unscaled time can still be read from a frame's delta, and a game that
## pauses by setting 0 can be told from it.
const _SLOWEST := 1e-4

## The key is the asker's instance id.
static var _asked: Dictionary[int, float]
static var _games_own := 1.0
static var _written := NAN
static var _frame := -1
static var _frame_scale := 1.0


## A scale of 1 takes the request back.
static func ask(asker: int, scale: float) -> void:
	if scale < 1:
		_asked[asker] = maxf(scale, _SLOWEST)
	elif not _asked.erase(asker):
		return
	if Engine.time_scale != _written:
		_games_own = Engine.time_scale
	Engine.time_scale = _games_own * (1.0 if _asked.is_empty() else _asked.values().min())
	_written = NAN if _asked.is_empty() else Engine.time_scale


## The scale that this frame's delta has, even after an effect has changed it. Call it only from _process.
static func frame_scale() -> float:
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		_frame_scale = Engine.time_scale
	return _frame_scale
