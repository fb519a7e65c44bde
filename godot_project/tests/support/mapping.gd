extends "case.gd"
## What the tests of the level map and the navigator share.

const JUMP_48 = {jump_height = 48.0, speed = 200.0}

var map


## The hero at the origin, on `grounds`, with a map that has not been baked.
func on_grounds(grounds, properties = {}, changes = {}):
	await stage(changes)
	for rect in grounds:
		level.ground(rect)
	await spawn(Vector2.ZERO, JUMP_48.merged(properties, true))
	map = RustPlatformerLevelMap.new()
	level.add_child(map)
	map.character = map.get_path_to(hero)


## The global position of a body whose feet are at `place`.
func standing(place):
	return level.to_global(place - level.feet_offset() - Vector2(0, 0.05))


func reaches(place, from = Vector2.ZERO):
	return map.can_reach(standing(from), standing(place))


func navigator_for(body):
	var navigator = RustPlatformerNavigator.new()
	body.add_child(navigator)
	navigator.level_map = navigator.get_path_to(map)
	for outcome in ["target_reached", "target_unreachable"]:
		navigator.connect(outcome, func(): events.append([outcome]))
	return navigator


## Plays the map's inputs on the hero itself, and checks that they end on `place`.
func check_replay(place):
	var inputs = map.get_route_inputs(hero.global_position, standing(place))
	check(not inputs.is_empty(), "inputs to %s" % place)
	hero.input_source = RustPlatformer.INPUT_MANUAL
	for tick in inputs:
		for key in ["input_move", "input_jump", "input_dash", "input_run"]:
			hero.set(key, tick[key])
		for move in hero.find_children("*", "RustPlatformerMove", false, false):
			move.input_held = move.name in tick.held_moves
		hero.step(1.0 / setup.rate)
	near(feet(), place, 1.0, "where the inputs end")
	same(heard("touched_hazard"), [], "hazards on the way")


func link(from, to):
	var node = RustPlatformerLink.new()
	node.position = from
	node.end = to - from
	level.add_child(node)
	return node


func marker(place, title):
	var node = Marker2D.new()
	node.name = title
	node.position = place
	level.add_child(node)
	return node
