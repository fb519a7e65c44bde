extends "mapping.gd"
## What the tests of whole games share. It plays the part of a game's own scripts: its keys, doors,
## bridges and changes of room work by what the hero touches.

const Quest = preload("quest.gd")

var folder = OS.get_cache_dir().path_join("quests_%d" % OS.get_process_id())
var room
var held = []
var _bridge_underfoot


## Opens the first of `paths`, with a hero and a map whose goal is in the last.
func open_game(paths, properties = {}):
	await stage()
	held = []
	room = load(paths[0]).instantiate()
	level.add_child(room)
	await spawn(Vector2.ZERO, JUMP_48.merged(properties, true))
	hero.reparent(room)
	map = RustPlatformerLevelMap.new()
	room.add_child(map)
	map.character = map.get_path_to(hero)
	map.goal_scene = paths[-1]
	map.goal = ^"Goal"


func messages():
	return "\n".join(map.find_problems().map(func(problem): return problem.message))


## Has a navigator take each step in the running scene. Returns whether the hero got to the goal.
func play_order(order):
	var navigator = navigator_for(hero)
	map.goal = ^""
	hero.after_move.connect(_run_game.unbind(1))
	for step in order:
		var node = room.get_node_or_null(step.node)
		if node == null or (node is Area2D and not node.has_meta("grants")):
			continue
		await ticks(2)
		map.bake()
		if node.has_meta("grants"):
			navigator.target_node = navigator.get_path_to(node)
		else:
			navigator.target_position = (
				step.position if node.has_meta("one_use") else node.global_position
			)
		var is_done = func(): return not navigator.is_navigating() and hero.is_on_floor()
		await ticked
		if not await until(is_done, step.message, 90.0):
			return false
		navigator.stop()
		if (
			is_instance_valid(node)
			and node is RustPlatformerLink
			and _touches(node.global_position)
		):
			await _change_room(node)
			navigator.level_map = navigator.get_path_to(map)
	return room.has_node("Goal") and _touches(room.get_node("Goal").global_position)


func _touches(point):
	return Rect2(hero.global_position - setup.size / 2, setup.size).grow(3).has_point(point)


func _change_room(link):
	var next = load(link.end_scene).instantiate()
	var end_node = link.end_node
	level.add_child(next)
	[hero, map].map(func(node): node.reparent(next))
	room.free()
	room = next
	hero.teleport(standing(room.get_node(end_node).position))
	map.character = map.get_path_to(hero)
	_run_game()


func _run_game():
	var under = hero.move_and_collide(Vector2.DOWN, true) if hero.is_on_floor() else null
	var bridge = (
		under.get_collider() if under and under.get_collider().has_meta("one_use") else null
	)
	if is_instance_valid(_bridge_underfoot) and under and bridge == null:
		_bridge_underfoot.queue_free()
	_bridge_underfoot = bridge if under else _bridge_underfoot
	for node in room.get_children().filter(func(node): return not node.is_queued_for_deletion()):
		if node.has_meta("grants") and node.overlaps_body(hero):
			held.append(node.get_meta("grants").to_lower())
			node.remove_meta("grants")
		elif node.has_meta("opens_with") and _holds(node.get_meta("opens_with")):
			node.queue_free()
		elif node.has_meta("appears_with") and _holds(node.get_meta("appears_with")):
			node.get_child(0).disabled = false
	hero.max_air_jumps = int(held.has("air_jump"))


func _holds(mark):
	var parts = mark.strip_edges().split(":")
	return held.count(parts[0]) >= (int(parts[1]) if parts.size() > 1 else 1)
