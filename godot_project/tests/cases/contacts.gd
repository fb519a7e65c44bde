extends "../support/case.gd"
## Shapes and places where the engine's one contact is wrong, or is not enough.

const BODIES = [{}, {shape = "capsule"}, {rate = 30}, {rate = 240}, {drive = "rewinds"}]


func test_rests_against_a_curved_bank():
	var setups = Setups.each(BODIES + Setups.ODD_BODIES.slice(0, 3), "radius", [40, 100, 300])
	for changes in Setups.each(setups, "sides", [7, 16, 48]):
		await stage(changes)
		level.bank(Vector2(50, 0), changes.radius, changes.sides)
		level.box(FLOOR)
		await spawn()
		hold("right")
		await seconds(1.5)
		events.clear()
		var places = await sample(1.0, func(): return feet())
		same(events, [], "signals")
		near(places[0], places[-1], 0.5, "place")
		check(feet().y < -3, "only got to %s" % feet())


func test_runs_over_slope_tiles_far_from_the_origin():
	var places = [Vector2(33000, 0), Vector2(-70000, 40000), Vector2(130000, -130000)]
	for changes in Setups.each(BODIES, "far", places):
		await stage(changes)
		level.tiles(FLOOR)
		level.hill_of_tiles()
		await spawn(Vector2(-100, 0))
		hold("right")
		var contacts = await sample(2.5, func(): return [hero.is_on_floor(), hero.is_on_wall()])
		same(contacts.count([true, false]), contacts.size(), "ticks on the floor alone")
		near(feet().x, 720 - 100 - 384 * (sqrt(2) - 1), 20, "at its usual pace")
		same(heard("left_floor"), [], "left the floor")


func test_lands_on_and_stops_at_turned_segments():
	for changes in Setups.each(
		[{}, {size = Vector2(8, 8)}, {shape = "capsule"}], "turn", [180, 90, 33]
	):
		await stage(changes)
		var outline = [Vector2(-400, 0), Vector2(400, 0), Vector2(400, -900), Vector2(402, 2)]
		var hollow = level.polygon(
			outline.map(func(point): return point.rotated(-deg_to_rad(changes.turn)))
		)
		hollow.get_child(0).build_mode = CollisionPolygon2D.BUILD_SEGMENTS
		hollow.rotation_degrees = changes.turn
		var bodies = range(24).map(
			func(index): return _add_runner(Vector2(index * 5, -600 - index * 1.3))
		)
		await seconds(1.5)
		same(
			bodies.filter(func(body): return absf(feet(body).y) > 0.2).size(),
			0,
			"went through the floor"
		)
		for body in bodies:
			body.launch(Vector2(1500, 0))
		await seconds(0.6)
		same(
			bodies.filter(func(body): return absf(feet(body).x + half_width - 400) > 0.3).size(),
			0,
			"not at the wall"
		)


func test_stops_at_the_end_of_a_segment_far_from_the_origin():
	for changes in Setups.each([{}], "far", [Vector2(33000, -9000), Vector2(-100000, 100000)]):
		await on_floor(changes, {speed = 20.0})
		var spike = level.polygon(
			[Vector2(-90, -5), Vector2(-55, -2), Vector2(-12, -11), Vector2(-55, -1)]
		)
		spike.get_child(0).build_mode = CollisionPolygon2D.BUILD_SEGMENTS
		await tap("left", 60)
		near(feet().x, -4, 0.35, "stopped")


func test_stays_on_the_floor_down_stairs():
	var setups = Setups.each(
		BODIES + Setups.ODD_BODIES.slice(0, 4) + [{angle = 90.0}], "tread", [8, 16, 40]
	)
	for changes in setups:
		await stage(changes)
		for step in 9:
			level.box(
				Rect2(-64, step * 8, 96 + step * changes.tread + (900 if step == 8 else 0), 8)
			)
		await spawn(Vector2.ZERO, {step_height = 8.0})
		await tap("right", setup.rate * 1.6)
		near(feet().y, 64, 0.2, "at the bottom")
		same(heard("left_floor"), [], "left the floor")


func test_a_drop_that_is_higher_than_a_step_is_a_fall():
	for changes in Setups.RATES:
		await stage(changes)
		level.box(FLOOR)
		level.box(Rect2(-200, -10, 300, 10))
		await spawn(Vector2(0, -10), {step_height = 8.0})
		await tap("right", changes.rate)
		same(heard("landed").size(), 1, "flights")


func test_one_character_does_not_shove_another_in_top_down():
	var pairs = [[true, true], [true, false], [false, true]]
	for changes in Setups.each([{}, {shape = "capsule"}, {rate = 240}], "is_ours", pairs):
		await stage(changes)
		var bodies = []
		for index in 2:
			var body = RustPlatformer.new() if changes.is_ours[index] else CharacterBody2D.new()
			body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
			body.set("input_source", RustPlatformer.INPUT_MANUAL)
			bodies.append(level.place(body, Vector2(index * 50, 0)))
		bodies[0].set("input_move", Vector2.RIGHT)
		for tick in setup.rate:
			await ticked
			for index in range(2).filter(func(each): return not changes.is_ours[each]):
				bodies[index].velocity = Vector2(300 - 300 * index, 0)
				bodies[index].move_and_slide()
		near(feet(bodies[0]).x, 34, 0.3, "the walker")
		# A plain body steps back once, to have its own margin clear.
		near(feet(bodies[1]), Vector2(50, 0), 0.01 if changes.is_ours[1] else 0.08, "the other")


func test_a_large_tiles_data_holds_wherever_its_polygon_is():
	var outline = [Vector2(-8, -8), Vector2(40, -8), Vector2(40, 24), Vector2(-8, 24)]
	for changes in Setups.each([{}, {angle = 90.0}, {drive = "steps"}], "flipped", [false, true]):
		await on_floor(changes, {zones_enabled = true})
		level.tiles(Rect2(0, -96, 16, 16), {outline = outline, meta = {hazard = true}})
		level.tiles(Rect2(320, -32, 16, 16), {outline = outline, meta = {traction = 0.1}})
		for cell in [Vector2i(0, -6), Vector2i(20, -2)] if changes.flipped else []:
			var source = level.tile_layer.get_cell_source_id(cell)
			level.tile_layer.set_cell(
				cell, source, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_H
			)
		var far_end = 8 + (-34 if changes.flipped else 34)
		await stop_at(Vector2(far_end, 0))
		await tap("jump", 30)
		same(heard("head_bumped"), [["head_bumped", level.tile_layer, Vector2i(0, -6)]], "bumps")
		same(heard("touched_hazard").size(), 1, "hazards")
		await stop_at(Vector2(320 + far_end, -32))
		await tap("right", 6)
		near(speed().x, 15, 3, "speed on the ice")


func test_an_upper_shape_never_hangs_on_one_way_tiles():
	var setups = Setups.each([{}, {rate = 30}, {drive = "rewinds"}], "shape", ["several", "ray"])
	for changes in Setups.each(setups, "quadrant", [1, 16]):
		await on_floor(changes.merged({size = Vector2(100, 40)}))
		level.tiles(Rect2(-128, -96, 256, 4), {one_way = true}).set(
			"physics_quadrant_size", changes.quadrant
		)
		await ticks(2)
		hold("jump")
		near(await peak(1.2), FULL_JUMP, 0.3, "apex")
		near(feet().y, 0, 0.2, "fell back")


func test_a_jump_gains_nothing_from_the_platforms_that_it_passes():
	for changes in Setups.each(BODIES + Setups.ODD_BODIES, "margin", [1, 4, 16]):
		await on_floor(changes)
		for y in range(-20, -64, -7):
			level.box(Rect2(-64, y, 128, 2), changes.merged({one_way = true}))
		await ticks(2)
		hold("jump")
		near(await peak(), FULL_JUMP, 0.3, "apex")


func test_the_end_of_a_turned_one_way_platform_is_no_wall():
	for changes in Setups.each(
		[{}, {rate = 30}, {shape = "capsule"}], "angle", [37.0, -112.0, 5.0, 201.0]
	):
		await on_floor(changes)
		for x in range(40, 400, 45):
			level.box(Rect2(x, -22, 20, 8), {one_way = true})
		await tap("right", setup.rate * 1.5)
		near(feet(), Vector2(420, 0), 0.5, "through at full speed")


func test_a_capsule_keeps_the_floor_on_a_large_circle():
	for changes in Setups.each([{shape = "capsule"}, {}], "radius", [150.0, 400.0, 2000.0]):
		await stage(changes)
		var planet = level.box(Rect2(-1, changes.radius - 1, 2, 2))
		planet.get_child(0).shape = CircleShape2D.new()
		planet.get_child(0).shape.radius = changes.radius
		await spawn()
		hold("right")
		for tick in 600:
			hero.up_direction = planet.position.direction_to(hero.position)
			hero.rotation = hero.up_direction.angle() + PI / 2
			_point_gravity(-hero.up_direction)
			await ticked
		same(heard("left_floor"), [], "left the floor")
		near(speed().length(), 300, 1, "speed")


func test_a_slope_just_past_the_floor_angle_is_never_a_floor():
	for changes in Setups.each(BODIES, "degrees", [45.7, 46.0, 46.4, 47.0]):
		await stage(changes)
		var rise = tan(deg_to_rad(changes.degrees))
		level.hills([Vector2(-900, 900 * rise), Vector2(900, -900 * rise)])
		await spawn(Vector2(0, -30))
		await tap("right", setup.rate)
		same(heard("landed"), [], "landings")
		check(hero.is_on_wall() or changes.degrees < 47, "off the slope at %s" % feet())
		check(feet().y > 100, "held at %s" % feet())


func test_gravity_is_right_at_once_after_a_teleport():
	var setups = Setups.each(Setups.DRIVES, "by", ["teleport", "position"])
	for changes in Setups.each(setups, "into", [false, true]):
		await stage(changes)
		level.gravity_area(Rect2(-100, -500, 200, 1000), Vector2(0, 100))
		await spawn(Vector2(500 if changes.into else 0, 0))
		await ticks(3)
		var place = Vector2(0 if changes.into else 500, 0)
		if changes.by == "teleport":
			hero.teleport(place)
		else:
			hero.position = place
			hero.velocity = Vector2.ZERO
		var gravity = 100 if changes.into else 980
		for tick in range(1, 9):
			await ticked
			near(speed().y, 1.5 * gravity * tick / 60, 0.01, "speed after %d ticks" % tick)
			same(hero.get_gravity(), Vector2(0, gravity), "get_gravity()")


func test_traction_is_noticed_on_the_tick_that_it_is_set():
	for changes in Setups.each(Setups.DRIVES, "ground", ["box", "tiles"]):
		await stage(changes)
		var ground = level.ground(FLOOR)
		if ground is TileMapLayer:
			ground.tile_set.remove_custom_data_layer(0)
		await spawn()
		await tap("right", 4)
		await seconds(0.5)
		ground.set_meta("traction", 0.1)
		await tap("right")
		near(speed().x, 2.5, 0.01, "speed")


func _add_runner(at):
	var body = RustPlatformer.new()
	body.collision_layer = 0
	body.friction = 100.0
	return level.place(body, at)
