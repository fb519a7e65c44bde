extends "../support/case.gd"

const MOVES = {max_air_jumps = 1, dash_enabled = true}

var preview


func test_each_traced_landing_is_where_play_lands():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(Rect2(-128, 0, 192, 32))
		level.ground(Rect2(-32, -80, 64, 4), {one_way = true})
		level.ground(Rect2(384, 16, 96, 4), {one_way = true})
		level.hills([Vector2(100, 90), Vector2(300, 40), Vector2(900, 100)])
		await spawn(Vector2.ZERO, MOVES)
		await seconds(0.3)
		var start = hero.global_transform
		preview = RustPlatformerPreview.new()
		preview.position = Vector2(0, -3)
		hero.add_child(preview)
		var paths = preview.trace_paths()
		same(paths.keys(), ["tap", "full", "running", "coyote", "air_jump", "dash"], "paths")
		same(hero.global_transform, start, "the character after tracing")
		for play in paths:
			hero.teleport(start.origin)
			await ticks(2)
			await _play(play)
			near(hero.global_position, paths[play][-1], 1.0, "landing of " + play)


func test_costs_nothing_in_a_game():
	await on_floor()
	var nodes = get_tree().get_node_count()
	preview = RustPlatformerPreview.new()
	hero.add_child(preview)
	await ticks(3)
	check(not (preview.is_processing() or preview.is_physics_processing()), "idle")
	preview.trace_paths()
	same(get_tree().get_node_count(), nodes + 1, "nodes")


func _play(play):
	if play not in ["tap", "full"]:
		hold("right")
		hero.velocity = Vector2(300, 0).rotated(level.rotation)
	if play == "coyote":
		await until(func(): return not hero.is_on_floor(), "the edge")
		await ticks(roundi(0.1 * setup.rate) - 1)
	hold("jump")
	await ticked
	hold("jump", play != "tap")
	if play in ["air_jump", "dash"]:
		await until(func(): return speed().y >= 0, "the apex")
		hold("jump", play == "dash")
		hold("dash" if play == "dash" else "jump")
	await until(func(): return hero.move_state < hero.STATE_JUMP, "landing")
	KEYS.keys().map(release)


func test_traces_under_a_disabled_viewport():
	await stage()
	var viewport = SubViewport.new()
	viewport.process_mode = Node.PROCESS_MODE_DISABLED
	level.add_child(viewport)
	await spawn()
	hero.reparent(viewport)
	preview = RustPlatformerPreview.new()
	hero.add_child(preview)
	var path = Array(preview.trace_paths().full)
	near(path[0].y - path.map(func(point): return point.y).min(), FULL_JUMP, 0.1, "height")
