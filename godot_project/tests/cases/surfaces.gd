extends "../support/case.gd"


func test_ice_changes_grip_and_not_top_speed():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(Rect2(-512, 0, 512, 16))
		level.ground(Rect2(0, 0, 1024, 16), {meta = {traction = 0.25}})
		await spawn(Vector2(48, 0))
		hold("right")
		await seconds(0.4)
		near(speed().x, 150, 0.1, "a quarter of the acceleration")
		await seconds(0.6)
		near(speed().x, 300, 0.1, "top speed")
		release("right")
		var start = feet().x
		await seconds(1.0)
		near(feet().x - start, 100, 0.3, "skid")
		hero.teleport(level.to_global(Vector2(-200, -0.05) - level.feet_offset()))
		await ticks(2)
		await tap("right", setup.rate / 10)
		near(speed().x, 150, 0.1, "full grip beside it")


func test_on_two_floors_the_one_under_the_middle_counts_whichever_was_added_first():
	for changes in Setups.each(Setups.each([{}], "is_first", [false, true]), "x", [-3, 3]):
		await stage(changes)
		var rects = [Rect2(-256, 0, 256, 16), Rect2(0, 0, 256, 16)]
		if setup.is_first:
			rects.reverse()
		var special = rects.map(level.box)[int(not setup.is_first)]
		special.set_meta("traction", 0.25)
		await spawn(Vector2(setup.x, 0))
		await tap("right", 1)
		near(speed().x, 25 if setup.x < 0 else 6.25, 0.1, "the speed after one tick")
		await stop_at(Vector2(setup.x, 0))
		special.constant_linear_velocity.x = 6
		await ticks(10)
		same(feet().x > setup.x + 0.5, setup.x > 0, "it is carried")


func test_a_bouncy_floor_returns_its_share_and_comes_to_rest():
	for changes in Setups.each(Setups.ALL, "bounce", [0.5, 1.0]):
		await stage(changes)
		level.ground(FLOOR, {meta = {bounce = changes.bounce}})
		await spawn(Vector2(0, -200), {})
		await until(func(): return heard("launched").size() == 1, "bouncing")
		near(await peak(0.9, 0.0), 200 * changes.bounce ** 2, 0.6, "rebound")
		if changes.bounce < 1:
			await seconds(2.0)
			check(hero.is_on_floor() and hero.move_state == hero.STATE_IDLE, "at rest")
			same(heard("landed").size(), heard("left_floor").size() + 1, "signals alternate")


func test_no_tuning_bounces_higher_than_the_last_peak():
	var tunings = [
		{},
		{fall_multiplier = 3.0, fast_fall_multiplier = 2.0},
		{fall_multiplier = 0.5},
		{exact_arcs = false},
		{gravity_scale = 2.5, max_fall_speed = 300.0},
	]
	var setups = Setups.each(
		[{rate = 30}, {}, {ground = "tiles", drive = "rewinds"}], "tuning", tunings
	)
	for changes in Setups.each(setups, "bounce", [0.9, 1.0]):
		await stage(changes)
		level.ground(FLOOR, {meta = {bounce = changes.bounce}})
		await spawn(Vector2(0, -50), changes.tuning)
		hold("down")
		check(await peak(6.0, 0.0) < 50.2, "gained height")
		check(heard("launched").size() > 2, "bounced")


func test_notices_traction_that_a_script_adds_later():
	var ground = await on_floor({}, {easing = RustPlatformer.EASING_INSTANT})
	await tap("right", 5)
	await ticks(2)
	ground.set_meta("traction", 0.1)
	await ticks(37)
	await tap("right", 6)
	near(speed().x, 15, 0.1, "speed")


func test_a_slam_is_thrown_back():
	await stage()
	level.box(FLOOR, {meta = {bounce = 0.5}})
	await spawn(Vector2(0, -60))
	hero.launch(Vector2(0, 900))
	check(await peak(1.0, 0.0) > 100, "higher than it fell")


func test_modifiers_stack_and_unwind_exactly():
	await on_floor({}, {easing = RustPlatformer.EASING_INSTANT})
	hold("right")
	hero.add_modifier("boots", {speed = 1.5, jump_height = 2})
	hero.add_modifier("water", {speed = 0.3, gravity_scale = 0.7})
	await ticked
	near(speed().x, 135, 0.001, "stacked")
	hero.add_modifier("water", {speed = 0.1})
	hero.speed = 200
	await ticked
	near(speed().x, 30, 0.001, "replaced, over a new base")
	hold("jump")
	near(await peak(1.5), 2 * FULL_JUMP, 0.1, "twice the height")
	for id in ["boots", "water", "never added"]:
		hero.remove_modifier(id)
	await ticked
	same([speed().x, hero.speed, hero.jump_velocity], [200.0, 200.0, -400.0], "unwound")


func test_every_stored_number_can_be_modified():
	await on_floor()
	var keys = ClassDB.class_get_property_list("RustPlatformer", true).filter(
		func(info): return info.type == TYPE_FLOAT and info.usage & PROPERTY_USAGE_STORAGE
	)
	for info in keys:
		hero.add_modifier(info.name, {info.name: 2})
	hold("right")
	await seconds(1.0)
	near(speed().x, 600, 0.1, "speed")


func test_pushes_a_crate_smoothly():
	for changes in Setups.each(Setups.RATES + [{shape = "capsule"}], "mass", [1.0, 2.5]):
		var crate = await _stand_by_crate(changes, {push_force = 3000.0, speed = 120.0})
		hold("right")
		await seconds(1.0)
		events.clear()
		var paces = await sample(1.0, func(): return hero.get_real_velocity().x)
		check(paces.min() > 70, "slowed to %s" % paces.min())
		near((paces.max() - paces.min()) / setup.rate, 0, 0.5, "unevenness in pixels a tick")
		near(crate.position.x - feet().x, 24, 1.0, "in touch")
		near(crate.rotation, 0, 0.02, "upright")
		same(events, [], "signals")


func test_a_crate_stays_when_too_heavy_or_pushing_is_off():
	for changes in [{mass = 10.0, force = 3000.0}, {mass = 1.0, force = 0.0}]:
		var crate = await _stand_by_crate(changes, {push_force = changes.force})
		await tap("right", 90)
		near(crate.position.x, 56, 1.5, "where the crate is")


func test_standing_on_a_crate_does_not_sink_it():
	for changes in Setups.RATES:
		var crate = await _stand_by_crate(changes.merged({mass = 0.2}), {push_force = 9000.0})
		var start = crate.position
		hero.teleport(Vector2(50, -100))
		await seconds(1.0)
		await tap("right", changes.rate / 15)
		await seconds(2.0)
		near(crate.position, start, 0.4, "the crate")
		near(feet().y, -32, 0.5, "on top")
		same(heard("landed").size(), 1, "landings")


func _stand_by_crate(changes, properties):
	await stage(changes)
	level.box(FLOOR)
	var crate = level.box(Rect2(40, -32, 32, 32), {}, RigidBody2D.new())
	crate.mass = changes.mass
	await spawn(Vector2.ZERO, properties)
	await seconds(0.3)
	return crate
