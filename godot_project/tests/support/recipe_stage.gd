extends "case.gd"
## What the tests of the manual's scripts extend.

const FOLDER = "res://tests/recipes/"


func _recipe(title):
	return load(FOLDER + title + ".gd").new()


func _play_as(title, properties = {}, changes = {}):
	await stage(changes)
	level.box(FLOOR)
	await spawn(Vector2.ZERO, properties, _recipe(title))
