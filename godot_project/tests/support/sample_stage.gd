extends "case.gd"
## What the sample's tests extend. Places are in tiles, with heights above the lowest ground.

const Ghost = preload("res://demo/actors/ghost.gd")
const GROUND_ROW = 20

var scene


func feet(body = hero):
	return Vector2(body.position.x / 16, GROUND_ROW - body.position.y / 16)


func _open(path, hero_path = "Hero"):
	if scene:
		scene.free()
	await stage({interpolation = true})
	scene = load("res://demo/%s.tscn" % path).instantiate()
	level.add_child(scene)
	hero = scene.get_node(hero_path)
	record_signals(hero)


## Sounds are mixed in real time, and one that is still playing at exit counts as a leak.
func _close():
	await stage()
	Ghost.forget()
	OS.delay_msec(150)
	await ticks(2)
