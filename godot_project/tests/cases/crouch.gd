extends "../support/case.gd"

const ON = {crouch_enabled = true}


func test_crawls_through_a_gap_and_stands_only_with_headroom():
	for changes in Setups.ALL:
		await stage(changes)
		var low = height * 0.45
		level.ground(FLOOR)
		level.box(Rect2(40, -200, 80, 200 - low - 1))
		await spawn(Vector2.ZERO, ON.merged({crouch_height = low}))
		hold("down")
		hold("right")
		await until(func(): return feet().x > 70, "crawling in")
		release("down")
		await seconds(0.2)
		same(hero.move_state, hero.STATE_CROUCH, "under the roof")
		near(speed().x, 100, 0.1, "crawling speed")
		hero.crouch_enabled = false
		await until(func(): return hero.move_state == hero.STATE_RUN, "standing up")
		check(feet().x > 120 and absf(feet().y) < 0.2, "stood up at %s" % feet())
		same(heard("left_floor"), [], "left the floor")
		release("right")
		await tap("left", setup.rate)
		check(feet().x > 120, "too tall again")


func test_leaves_a_shared_shape_and_areas_alone():
	await on_floor({}, ON)
	var twin = hero.duplicate()
	twin.input_source = RustPlatformer.INPUT_MANUAL
	twin.position.x = 100
	level.add_child(twin)
	var changes = []
	var zones = [Rect2(-20, -8, 40, 4), Rect2(-20, -30, 40, 4), Rect2(80, -30, 40, 4)]
	var areas = zones.map(level.area)
	await ticks(3)
	areas[0].body_exited.connect(changes.append)
	hold("down")
	await ticks(5)
	same(areas.map(func(area): return area.has_overlapping_bodies()), [true, false, true], "seen")
	same(hero.get_child(0).shape.size, Vector2(16, 32), "the resource")
	release("down")
	await ticks(5)
	same([changes, areas[1].has_overlapping_bodies()], [[], true], "after standing up")


func test_shrinks_polygons_and_several_shapes():
	await on_floor({}, ON)
	var hat = CollisionPolygon2D.new()
	hat.polygon = [Vector2(-8, -16), Vector2(0, -30), Vector2(8, -16)]
	hero.add_child(hat)
	level.box(Rect2(40, -200, 80, 184))
	hold("down")
	hold("right")
	await until(func(): return feet().x > 130, "crawling through")


func test_crouches_on_a_one_way_platform_and_drops_from_it():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(Rect2(-64, 0, 128, 4), {one_way = true})
		level.ground(Rect2(-64, -16, 128, 4), {one_way = true})
		level.ground(Rect2(-64, 96, 128, 16))
		await spawn(Vector2.ZERO, ON.merged({crouch_height = height / 2}))
		await tap("down", 5)
		same(hero.move_state, hero.STATE_CROUCH, "down")
		await ticks(2)
		same(hero.move_state, hero.STATE_IDLE, "stands up into a one-way platform")
		near(feet().y, 0, 0.2, "still on its own")
		hold("down")
		await ticks(3)
		await tap("jump")
		await seconds(0.6)
		near(feet().y, 96, 0.2, "dropped")


func test_a_round_body_stays_on_a_slope_and_out_of_it():
	var setups = Setups.each(Setups.RATES + Setups.DRIVES, "rise", [1.0, -0.5])
	for changes in Setups.each(Setups.each(setups, "shape", ["circle"]), "size", [Vector2(32, 32)]):
		await stage(changes)
		level.hills([Vector2(-400, 400 * changes.rise), Vector2(400, -400 * changes.rise)])
		await spawn(Vector2(0, -10), ON)
		await seconds(0.3)
		var stood = feet()
		events.clear()
		await tap("down", 10)
		await ticks(10)
		same(
			events.map(func(event): return event.back()),
			[hero.STATE_CROUCH, hero.STATE_IDLE],
			"states"
		)
		near(feet(), stood, 3, "where it stands again")


func test_a_round_body_stays_crouched_in_a_shaft_too_narrow_for_it():
	for changes in Setups.each(
		Setups.each(Setups.RATES, "shape", ["circle"]), "size", [Vector2(20, 20)]
	):
		await stage(changes)
		level.box(Rect2(-72, 0, 64, 64))
		level.box(Rect2(8, 0, 64, 64))
		level.box(Rect2(-72, 64, 144, 8))
		await spawn(Vector2(0, -2), ON.merged({crouch_height = 12.0}))
		await seconds(0.3)
		events.clear()
		await tap("down", setup.rate)
		await seconds(0.3)
		near(feet(), Vector2(0, 64), 2.1, "at the bottom")
		same(
			[hero.move_state, heard("landed").size(), heard("crushed")],
			[hero.STATE_CROUCH, 1, []],
			"state, landings, crushes"
		)
