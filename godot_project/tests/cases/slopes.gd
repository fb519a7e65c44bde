extends "../support/case.gd"

const ANGLES = [15.0, 26.565, 45.0]


func test_never_leaves_the_ground_over_a_hill():
	for changes in Setups.each(Setups.each(Setups.ALL, "slope", ANGLES), "speed", [300.0, 600.0]):
		await stage(changes)
		_add_hill(changes.slope, 96 if changes.speed == 300 else 0)
		await spawn(Vector2(-100, 0), {speed = changes.speed})
		hold("right")
		await until(func(): return feet().x > 700 or not hero.is_on_floor(), "crossing", 5.0)
		check(feet().x > 700 and heard("left_floor").is_empty(), "in the air at %s" % feet())


func test_any_foot_keeps_the_ground_over_a_hill():
	for changes in Setups.each(Setups.ODD_BODIES, "slope", [10.0, 25.0, 40.0]):
		await stage(changes)
		_add_hill(changes.slope, 96)
		await spawn(Vector2(-100, 0))
		hold("right")
		await until(func(): return feet().x > 700 or not hero.is_on_floor(), "crossing", 5.0)
		check(feet().x > 700 and heard("left_floor").is_empty(), "in the air at %s" % feet())


func test_does_not_shoot_over_a_crest():
	for changes in Setups.ALL:
		await stage(changes)
		_add_hill(45.0, 900)
		await spawn(Vector2(-100, 0))
		hold("right")
		near(await peak(2.5, 0.0), 250.0, 0.3, "highest point")


func test_never_leaves_a_hill_of_tiles():
	for changes in Setups.each(Setups.RATES, "shape", ["rectangle", "capsule"]):
		await stage(changes)
		level.tiles(FLOOR)
		level.hill_of_tiles()
		await spawn(Vector2(-100, 0))
		hold("right")
		await until(func(): return feet().x > 500, "crossing", 3.0)
		same(heard("left_floor"), [], "left the floor")


func test_the_pace_is_the_same_up_and_down():
	for changes in Setups.each(Setups.each(Setups.ALL, "slope", ANGLES), "key", ["left", "right"]):
		await _stand_on_slope(changes)
		hold(changes.key)
		await seconds(0.3)
		var start = feet()
		await seconds(0.5)
		near(feet().distance_to(start), 150.0, 4.5, "distance along the slope")


func test_standing_on_a_slope_is_still():
	for changes in Setups.each(Setups.ALL, "slope", [0.0] + ANGLES):
		await _stand_on_slope(changes)
		var start = feet()
		near((await sample(2.0, func(): return feet().distance_to(start))).max(), 0, 0.05, "creep")
		same(events, [], "signals")
		hold("jump")
		near(await peak(1.5), FULL_JUMP, 0.15, "apex")
		near(feet(), start, 0.25, "lands where it jumped")


func test_a_jump_uphill_leaves_the_slope_and_lands_for_good():
	for changes in Setups.each(Setups.ALL, "speed", [300.0, 600.0]):
		await stage(changes)
		_add_hill(45.0, 900)
		await spawn(Vector2(-100, 0), {speed = changes.speed})
		hold("right")
		await until(func(): return feet().y < -20, "climbing")
		hold("jump")
		await until(func(): return feet().x > 400, "passing the crest")
		await seconds(0.3)
		same([heard("left_floor").size(), heard("landed").size()], [1, 1], "flights")


func test_a_low_hop_into_a_slope_lands_on_any_foot():
	for changes in Setups.ODD_BODIES:
		await stage(changes)
		_add_hill(35.0, 900)
		await spawn(Vector2(-100, 0), {jump_velocity = -190.0})
		hold("right")
		await until(func(): return feet().y < -20, "climbing")
		hold("jump")
		var start = feet().y
		var heights = await sample(
			0.4, func(): return 0 if hero.is_on_floor() else start - feet().y
		)
		check(heights.max() < 190.0 ** 2 / 1960 + 1, "rose %s px in the air" % heights.max())


func test_falls_when_the_floor_goes_while_pushing_a_wall():
	for changes in Setups.ALL:
		await stage(changes)
		var floor_body = level.box(FLOOR)
		level.ground(Rect2(32, -128, 32, 1024))
		await spawn()
		hold("right")
		await seconds(0.5)
		floor_body.free()
		await ticked
		check(not hero.is_on_floor(), "off the floor at once")
		await seconds(0.2)
		await tap("jump")
		near(speed().y, 1470 * (0.2 + 1.0 / setup.rate), 1.0, "falls freely")
		same(heard("jumped"), [], "jumps")


func test_falls_silently_when_its_floor_is_removed():
	var setups = Setups.each(Setups.DRIVES, "ground", ["box", "tiles"])
	for changes in Setups.each(setups, "ticks_on_it", [0, 1, 5]):
		await stage(changes)
		var floor_body = level.ground(
			Rect2(-64, 0, 128, 16), {one_way = true, meta = {traction = 0.5}}
		)
		await spawn(Vector2(0, -20))
		await until(hero.is_on_floor, "landing")
		await ticks(changes.ticks_on_it)
		if floor_body is TileMapLayer:
			floor_body.clear()
			floor_body.update_internals()
		else:
			floor_body.free()
		["right", "down", "jump"].map(hold)
		await seconds(1.0)
		check(feet().y > 10, "still at %s" % feet())


func test_rests_in_a_wedge_and_jumps_out():
	for changes in Setups.each(Setups.ALL, "left_run", [100, 0]):
		await stage(changes)
		level.polygon([Vector2(-changes.left_run, -196), Vector2.ZERO, Vector2(-300, 0)])
		level.polygon([Vector2(100, -196), Vector2(300, 0), Vector2.ZERO])
		await spawn(Vector2(half_width + 3, -150))
		await seconds(1.5)
		var start = feet()
		await seconds(1.5)
		near(feet(), start, 0.1, "creep")
		check(hero.is_on_floor() and speed().length() < 1, "at rest: %s" % speed())
		same(heard("landed").size(), 1, "landings")
		hold("jump")
		near(await peak(), FULL_JUMP, 0.3, "apex")


func test_a_steep_slope_is_not_a_floor():
	for changes in Setups.ALL:
		await stage(changes)
		level.hills([Vector2(-300, 0), Vector2(50, 0), Vector2(350, -600), Vector2(400, -600)])
		await spawn()
		hold("right")
		await seconds(1.0)
		check(feet().y > -1 and heard("left_floor").is_empty(), "stays at the foot: %s" % feet())
		hero.teleport(level.to_global(Vector2(200, -400) - level.feet_offset()))
		release("right")
		await until(func(): return hero.is_on_floor(), "sliding down")
		check(feet().y > -1, "stood on the slope at %s" % feet())


func test_stops_where_a_ceiling_slopes_down_to_the_floor():
	await on_floor()
	level.polygon([Vector2(0, -80), Vector2(200, -80), Vector2(200, 0)])
	await tap("right", 90)
	same(hero.move_state, hero.STATE_IDLE, "state")


func test_a_step_down_is_a_fall_at_any_rate():
	for changes in Setups.RATES:
		await stage(changes)
		level.box(FLOOR)
		level.box(Rect2(-200, -6, 300, 6))
		await spawn(Vector2(0, -6))
		await tap("right", changes.rate)
		same([heard("left_floor").size(), heard("landed").size()], [1, 1], "flights")


func test_the_bodys_own_settings_keep_their_meaning():
	await _stand_on_slope({slope = 45.0}, {floor_snap_length = 0.0})
	await tap("left", 30)
	check(heard("left_floor").size() > 0, "no snap")
	await _stand_on_slope({slope = 45.0}, {floor_constant_speed = false})
	await tap("left", 30)
	near(feet().x, -120, 5.0, "the level speed, where a constant one would cover 85 px")
	same([hero.floor_snap_length, hero.floor_constant_speed], [1.0, false], "settings")
	await _stand_on_slope({slope = 30.0}, {floor_stop_on_slope = false})
	var start = feet()
	await seconds(1.0)
	check(feet().x < start.x - 3, "slides")


func _add_hill(degrees, crest):
	var top = -250 * tan(deg_to_rad(degrees))
	var points = [Vector2(-400, 0), Vector2.ZERO, Vector2(250, top)]
	if crest > 0:
		points.append(Vector2(250 + crest, top))
	level.hills(points + [Vector2(500 + crest, 0), Vector2(2000, 0)])


func _stand_on_slope(changes, properties = {}):
	await stage(changes)
	var rise = 600 * tan(deg_to_rad(changes.slope))
	level.hills([Vector2(-600, rise), Vector2(600, -rise)])
	await spawn(Vector2(0, -half_width - 2), properties)
	await seconds(0.4)
	events.clear()


func test_a_round_foot_climbs_stairs_of_just_its_step_height():
	for changes in Setups.each([{shape = "capsule", size = Vector2(20, 32)}], "start", range(10)):
		await on_floor(changes, {step_height = 8.0})
		for step in 12:
			level.box(Rect2(64 + 8 * step, -8 - 8 * step, 400, 8))
		await stop_at(Vector2(changes.start * 0.7, 0))
		hold("right")
		await until(func(): return feet().y < -95, "at the top", 2.0)
