@tool
extends RefCounted
## What one or several effects ask of a viewport's camera.

const Shake := preload("shake.gd")

## It moves and turns a 3D camera in its own axes.
var pose := Transform3D()
var fov_offset := 0.0
## It does the same to the picture of a 2D game.
var canvas := Transform2D()


func is_still() -> bool:
	return pose == Transform3D() and fov_offset == 0


func add(other: Shake) -> void:
	pose = Transform3D(pose.basis * other.pose.basis, pose.origin + other.pose.origin)
	fov_offset += other.fov_offset
	canvas *= other.canvas


func widened(fov_y: float) -> float:
	return clampf(fov_y + fov_offset, 1, 179)
