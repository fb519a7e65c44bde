extends "../support/case.gd"

const ONE_WAY = {one_way = true}
const PLANK = Rect2(-512, 0, 1024, 4)
const BELOW = Rect2(-1024, 192, 2048, 32)


func test_jumps_up_through_and_lands_once():
	for changes in Setups.each(Setups.ALL, "margin", [1, 16]):
		await stage(changes)
		level.ground(FLOOR)
		level.ground(Rect2(-64, -48, 128, 4), changes.merged(ONE_WAY))
		await spawn()
		hold("jump")
		await seconds(1.2)
		near(feet().y, -48, 0.2, "stands on top")
		same([heard("landed").size(), heard("hit_ceiling").size()], [1, 0], "landings and bumps")


func test_drops_with_any_margin_and_layer():
	for changes in Setups.each(Setups.each(Setups.ALL, "margin", [1, 4, 16]), "layer", [1, 4]):
		await stage(changes)
		level.ground(PLANK, changes.merged(ONE_WAY))
		await _drops_to_the_bottom(Vector2(100, 0), {collision_mask = 5})


func test_drops_across_a_seam():
	for changes in Setups.each(Setups.ALL, "x", [0.0, 2.5, -5.0, 7.0]):
		await stage(changes)
		level.ground(Rect2(-256, 0, 256, 4), ONE_WAY)
		level.ground(Rect2(0, 0, 256, 4), ONE_WAY)
		await _drops_to_the_bottom(Vector2(changes.x, 0))
		near(feet().x, changes.x, 0.3, "sideways shove")


func test_drops_while_running_or_pushing_a_wall():
	for changes in Setups.each(Setups.ALL, "wall", [false, true]):
		await stage(changes)
		for x in range(-64, 512, 32):
			level.ground(Rect2(x, 0, 32, 4), ONE_WAY)
		if changes.wall:
			level.ground(Rect2(32, -128, 32, 320))
		await _drops_to_the_bottom(Vector2.ZERO, {}, "right")


func test_drops_through_a_slope():
	for changes in Setups.each(Setups.ALL, "key", ["up", "left", "right"]):
		await stage(changes)
		var rise = Vector2(250, -250 * tan(deg_to_rad(30)))
		level.polygon([-rise, rise, rise + Vector2(0, 8), Vector2(0, 8) - rise], ONE_WAY)
		await _drops_to_the_bottom(Vector2(0, -half_width), {}, changes.key)


func test_stops_on_the_next_platform():
	for changes in Setups.each(Setups.each(Setups.ALL, "gap", [8, 16, 32]), "margin", [1, 4, 16]):
		if changes.margin >= changes.gap:
			# No body can stand there; see limits.gd.
			continue
		await stage(changes)
		var options = changes.merged(ONE_WAY)
		level.ground(PLANK, options)
		if changes.gap == 8:
			level.box(Rect2(-64, 8, 128, 4), options)
		else:
			level.ground(Rect2(-64, changes.gap, 128, 4), options)
		await spawn()
		await _press_drop()
		await seconds(0.5)
		near(feet().y, changes.gap, 0.2, "stands on the next")


func test_stops_on_a_second_shape_of_the_same_body():
	for changes in Setups.ALL:
		await stage(changes)
		var body = level.box(PLANK, ONE_WAY)
		var lower = body.get_child(0).duplicate()
		lower.position.y += 12
		lower.one_way_collision = false
		body.add_child(lower)
		await spawn()
		await _press_drop()
		await seconds(0.5)
		near(feet().y, 12, 0.2, "stands on the solid shape")


func test_drops_from_a_lift():
	var courses = {
		slow_up = func(_time): return Vector2(0, -100),
		fast_up = func(_time): return Vector2(0, -400),
		slow_down = func(_time): return Vector2(0, 100),
		fast_down = func(_time): return Vector2(0, 400),
		sideways = func(_time): return Vector2(200, 0),
		swinging = func(time): return Vector2(0, 250 * sin(time * 3)),
		swinging_up = func(time): return Vector2(0, -250 * sin(time * 3)),
	}
	var setups = Setups.each(Setups.ALL, "course", courses.keys())
	for changes in Setups.each(setups, "by", ["keys", "call"]):
		await stage(changes)
		var lift = level.lift(Rect2(-200, 0, 400, 8), ONE_WAY)
		await spawn()
		lift.course = courses[changes.course]
		await seconds(0.3)
		if changes.by == "keys":
			await _press_drop()
		else:
			check(hero.drop_through(), "drop_through()")
		await seconds(0.5)
		check(feet().y > lift.position.y + 30, "fell below the lift")
		same([heard("jumped"), heard("landed")], [[], []], "jumps and landings")


func test_solid_ground_under_the_foot_makes_it_a_jump():
	for changes in Setups.each(Setups.ALL, "x", [-100.0, 0.0, 2.0]):
		await stage(changes)
		level.ground(Rect2(-256, 0, 256, 2))
		level.ground(Rect2(0, 0, 256, 4), ONE_WAY)
		await spawn(Vector2(changes.x, 0))
		var start = feet()
		check(not hero.drop_through() and feet() == start, "drop_through() refuses")
		hold("down")
		hold("jump")
		near(await peak(), FULL_JUMP, 0.15, "apex")
		same(heard("dropped_through"), [], "drops")


func test_drop_input_choices():
	for choice in [
		RustPlatformer.DROP_DOWN_AND_JUMP, RustPlatformer.DROP_DOWN, RustPlatformer.DROP_NONE
	]:
		await stage({choice = choice})
		level.ground(PLANK, ONE_WAY)
		await spawn(Vector2.ZERO, {drop_through_input = choice})
		hold("down")
		await ticks(20)
		same(feet().y > 5, choice == hero.DROP_DOWN, "down alone")
		await tap("jump", 20)
		same(feet().y > 5, choice != hero.DROP_NONE, "down and jump")


func test_no_jump_follows_a_drop():
	await stage()
	level.ground(PLANK, ONE_WAY)
	await spawn()
	await _press_drop()
	await tap("jump", 5)
	same(heard("jumped"), [], "jumps")
	check(not hero.drop_through(), "drop_through() in the air")


func test_a_long_fall_never_passes_thin_tiles():
	for changes in Setups.each(Setups.ALL, "top_speed", [1000.0, 3000.0]):
		await stage(changes)
		level.tiles(PLANK, ONE_WAY)
		var bodies = []
		for index in 48:
			var body = RustPlatformer.new()
			body.collision_layer = 0
			body.max_fall_speed = changes.top_speed
			bodies.append(level.place(body, Vector2(index * 17.3 - 400, -900 - index * 7.7)))
		await seconds(2.0)
		same(bodies.filter(func(body): return feet(body).y > 0.5).size(), 0, "fell through")


func test_lands_again_on_a_narrow_foothold():
	for changes in Setups.each(Setups.ALL, "foothold", [2.0, 0.5]):
		await stage(changes.merged({shape = "rectangle"}, true))
		level.ground(Rect2(-128, 0, 128, 16), ONE_WAY)
		await spawn(Vector2(half_width - changes.foothold, 0))
		for hold_time in [0.4, 0.1, 0.2, 0.05]:
			await tap("jump", ceili(hold_time * setup.rate))
			await seconds(0.8)
		near(feet().y, 0, 0.2, "still on the edge")


func test_the_end_of_a_platform_is_no_wall_to_a_round_body():
	var bodies = [{shape = "capsule"}, {shape = "circle", size = Vector2(20, 20)}]
	for changes in Setups.each(bodies, "ground", ["box", "tiles"]):
		await stage(changes)
		level.ground(Rect2(0, -160, 96, 4), {one_way = true})
		var moves = {wall_jump_enabled = true, wall_slide_enabled = true, auto_step = false}
		await spawn(Vector2(-100, -300), moves.merged({input_source = RustPlatformer.INPUT_MANUAL}))
		for flight in Setups.each(Setups.each([{}], "fall", [-150, 0, 200]), "below", range(40)):
			var start = Vector2(-half_width - 1.3, flight.below / 2.0 - 160)
			hero.teleport(start - level.feet_offset())
			hero.velocity = Vector2(300, flight.fall)
			hero.input_move = Vector2.RIGHT
			var has_met_top = false
			for tick in 10:
				hero.step(1 / 60.0)
				check(not hero.is_on_wall(), "on a wall in %s" % flight)
				has_met_top = has_met_top or hero.is_on_floor()
			if not has_met_top:
				near(feet().x, start.x + 50, 0.5, "the way gone in %s" % flight)


func test_a_round_body_walks_through_the_end_of_a_low_platform():
	for changes in Setups.each(
		Setups.each(Setups.RATES, "shape", ["capsule"]), "top", [-4, -6, -8]
	):
		await on_floor(changes)
		level.box(Rect2(32, changes.top, 64, 2), {one_way = true})
		hold("right")
		await until(func(): return feet().x > 120, "walking past it")


func test_a_round_body_rests_in_a_gap_that_is_too_narrow_for_it():
	for changes in Setups.each(Setups.each([{}], "ground", ["box", "tiles"]), "x", [7.5, 8, 8.5]):
		await stage(changes.merged({shape = "circle", size = Vector2(20, 20)}))
		level.ground(Rect2(-64, 0, 64, 4), {one_way = true})
		level.ground(Rect2(16, 0, 64, 4), {one_way = true})
		await spawn(Vector2(changes.x, -20))
		await seconds(1.0)
		check(hero.is_on_floor(), "it is not held up")
		near(feet(), Vector2(8, 4), 0.5, "in the gap")


func test_leaves_the_physics_settings_as_they_were():
	await stage({shape = "capsule"})
	var space = get_viewport().world_2d.space
	var setting = PhysicsServer2D.SPACE_PARAM_CONTACT_MAX_ALLOWED_PENETRATION
	level.ground(PLANK, ONE_WAY)
	await _drops_to_the_bottom(Vector2.ZERO)
	near(PhysicsServer2D.space_get_param(space, setting), 0.3, 0.00001, "allowed penetration")
	same([hero.collision_mask, hero.get_collision_exceptions().size()], [1, 0], "mask, exceptions")


func _press_drop():
	hold("down")
	await tap("jump")
	release("down")


func _drops_to_the_bottom(start, properties = {}, key = "up"):
	level.ground(BELOW)
	await spawn(start, properties)
	await seconds(0.3)
	hold(key)
	await seconds(0.3)
	events.clear()
	await _press_drop()
	await seconds(0.8)
	near(feet().y, BELOW.position.y, 0.2, "reached the bottom")
	var counts = ["dropped_through", "jumped", "landed"].map(func(what): return heard(what).size())
	same(counts, [1, 0, 1], "drops, jumps and landings")
