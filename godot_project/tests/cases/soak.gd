extends "../support/case.gd"
## Random play on generated levels. The variables SOAK_TICKS and SOAK_SEED lengthen or repeat it.

const Playground = preload("../support/playground.gd")
const TICKS_PER_LEVEL = 2500
## How deep the engine's margin and recovery may leave a body, in pixels.
const SKIN = 0.5

var playground
var one_way_bodies = []
var solid_query = PhysicsShapeQueryParameters2D.new()


func test_random_play_breaks_no_rule():
	var total = int(OS.get_environment("SOAK_TICKS")) if OS.has_environment("SOAK_TICKS") else 70000
	var first_seed = int(OS.get_environment("SOAK_SEED"))
	var memory = []
	var counts = {}
	for index in ceili(float(total) / TICKS_PER_LEVEL):
		Playground.show_progress(index)
		await _play(first_seed + index)
		for event in events:
			counts[event[0]] = counts.get(event[0], 0) + 1
		events.clear()
		await stage()
		memory.append(OS.get_static_memory_usage())
	var growth = memory[-1] - memory[memory.size() / 2]
	print(
		"  %d ticks; engine memory grew %d bytes over the second half; %s" % [total, growth, counts]
	)
	check(growth < 200_000, "memory grew by %d bytes" % growth)


func _play(random_seed):
	playground = Playground.new(random_seed)
	var changes = Setups.ALL[random_seed % Setups.ALL.size()]
	await stage(changes.merged({SOAK_SEED = random_seed}))
	playground.build(level, true)
	var moves = playground.some_of(Setups.EVERY_MOVE) if random_seed % 3 else {}
	moves.merge({input_source = RustPlatformer.INPUT_MANUAL, crouch_height = height * 0.6})
	await spawn(Vector2(400, -230), moves.merged({easing = random_seed % 5 % 3}))
	one_way_bodies.clear()
	var input = [Vector2.ZERO, false, false]
	for tick in TICKS_PER_LEVEL:
		input = playground.next_input(input, 1.0 / setup.rate)
		Playground.apply(hero, input)
		var above = playground.one_ways.filter(func(platform): return _side_of(platform) < 0)
		var earlier = events.size()
		await ticked
		var climbs_down = hero.move_state == hero.STATE_CLIMB and input[0].y > 0
		var drops = ["dropped_through"] in events.slice(earlier)
		var fault = _fault(above, climbs_down or (drops and input[0].y > 0))
		if not check(fault.is_empty(), "tick %d at %s: %s" % [tick, feet(), fault]):
			return
	var floor_events = events.filter(func(event): return event[0] in ["landed", "left_floor"])
	for index in range(1, floor_events.size()):
		check(floor_events[index][0] != floor_events[index - 1][0], "floor signals repeat")


func _fault(platforms_below_before, may_drop):
	if not (hero.position.is_finite() and hero.velocity.is_finite()):
		return "not finite"
	if not Rect2(0, Playground.ROOF, Playground.WIDTH, 101 - Playground.ROOF).has_point(feet()):
		return "outside the room"
	if _is_inside_solid_ground():
		return "inside solid ground"
	if not may_drop and platforms_below_before.any(func(platform): return _side_of(platform) > 0):
		return "fell through a one-way platform"
	return ""


## -1 with the middle of the feet over the platform, 1 under its top, and 0 beside it.
func _side_of(platform):
	var rect = platform.rect
	if platform.body:
		rect.position += platform.body.position
	if feet().x < rect.position.x + 1 or feet().x > rect.end.x - 1:
		return 0
	return -1 if feet().y < rect.position.y else int(feet().y > rect.position.y + SKIN)


func _is_inside_solid_ground():
	var rid = hero.get_rid()
	solid_query.shape_rid = PhysicsServer2D.body_get_shape(rid, 0)
	solid_query.transform = hero.global_transform * PhysicsServer2D.body_get_shape_transform(rid, 0)
	solid_query.exclude = [rid] + _one_way_bodies()
	var points = hero.get_world_2d().direct_space_state.collide_shape(solid_query)
	return range(0, points.size(), 2).any(
		func(i): return points[i].distance_to(points[i + 1]) > SKIN
	)


## Found by position, since tiles do not say which physics body is theirs.
func _one_way_bodies():
	if one_way_bodies.is_empty():
		var query = PhysicsPointQueryParameters2D.new()
		query.exclude = [hero.get_rid()]
		for platform in playground.one_ways:
			var origin = platform.body.position if platform.body else Vector2.ZERO
			for x in range(8, platform.rect.size.x, 16):
				query.position = level.to_global(origin + platform.rect.position + Vector2(x, 2))
				for found in hero.get_world_2d().direct_space_state.intersect_point(query):
					one_way_bodies.append(found.rid)
	return one_way_bodies
