extends "../support/case.gd"

const ON = {dash_enabled = true}
const EIGHT_WAY = {dash_enabled = true, dash_directions = RustPlatformer.DASH_EIGHT_WAY}


func test_covers_its_distance_in_its_time():
	for changes in Setups.ALL:
		await on_floor(changes, ON)
		hold("dash")
		var states = await sample(1.0, func(): return hero.move_state)
		near(feet(), Vector2(96, 0), 0.15, "end")
		near(states.count(hero.STATE_DASH) + 1, 0.15 * setup.rate, 0.6, "ticks")
		same([heard("dashed").size(), heard("left_floor").size()], [1, 0], "signals")


func test_goes_eight_ways_without_gravity():
	var aims = {up = Vector2.UP, down = Vector2.DOWN, left = Vector2.LEFT}
	for changes in Setups.each(Setups.each(Setups.RATES, "key", aims.keys()), "right", [0, 1]):
		await stage(changes)
		await spawn(Vector2.ZERO, EIGHT_WAY)
		var start = feet()
		hold(changes.key)
		hold("right", changes.right == 1 and changes.key != "left")
		await tap("dash")
		await until(func(): return hero.move_state != hero.STATE_DASH, "the end")
		var aim = aims[changes.key] + Vector2(changes.right * int(changes.key != "left"), 0)
		near(feet() - start, aim.normalized() * 96, 0.05, "displacement")


func test_cooldown_and_air_charges():
	await on_floor({}, ON)
	await tap("dash")
	await ticks(8 + 17)
	await tap("dash")
	same(heard("dashed").size(), 1, "a tick before the cooldown ends")
	await ticked
	await tap("dash", 30)
	same(heard("dashed").size(), 2, "after it")
	hero.teleport(Vector2(0, -2000))
	for i in 2:
		await ticked
		await tap("dash", 30)
	same([heard("dashed").size(), hero.air_dashes_left], [3, 0], "one in the air")
	hero.air_dashes_left = 1
	await ticked
	await tap("dash")
	same(heard("dashed").size(), 4, "after a refill")


func test_ends_at_a_wall_and_may_slide_there():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(Rect2(48, -512, 16, 1024))
		await spawn(Vector2.ZERO, ON.merged({wall_slide_enabled = true}))
		hold("right")
		await tap("dash")
		await seconds(0.1)
		near(feet().x, 48 - half_width, 0.2, "at the wall")
		same(hero.move_state, hero.STATE_WALL_SLIDE, "state")


func test_a_jump_pressed_in_a_dash_follows_it():
	for changes in Setups.each(Setups.RATES, "floor", [900, 60]):
		await stage(changes)
		level.box(Rect2(-20, 0, changes.floor, 32))
		await spawn(Vector2.ZERO, ON.merged({dash_duration = 0.4}))
		await tap("dash")
		hold("jump")
		near(await peak(), FULL_JUMP, 0.15, "apex")
		near(feet().x, 96, 0.1, "the whole dash")
		same(heard("jumped").size(), 1, "jumps")


func test_lands_at_dash_speed_on_any_of_its_ticks():
	for drop in [60, 92]:
		await stage({drop = drop})
		level.box(FLOOR)
		await spawn(Vector2(0, -300), EIGHT_WAY)
		hero.teleport(Vector2(0, -16 - drop))
		hold("down")
		await tap("dash", 12)
		near(heard("landed")[0][1], 640, 0.1, "impact speed")


func test_follows_a_slope():
	for changes in Setups.each(Setups.ALL, "key", ["left", "right"]):
		await stage(changes)
		level.hills([Vector2(-600, 300), Vector2(600, -300)])
		await spawn(Vector2(0, -half_width), ON)
		await seconds(0.3)
		events.clear()
		hold(changes.key)
		await tap("dash")
		await seconds(0.3)
		same([heard("dashed").size(), heard("left_floor").size()], [1, 0], "signals")


func test_is_ended_by_a_teleport_a_launch_or_its_switch():
	var endings = {
		teleport = func(): hero.teleport(Vector2(0, -200)),
		launch = func(): hero.launch(Vector2(0, -200)),
		switch = func(): hero.dash_enabled = false,
	}
	for ending in endings:
		await on_floor({ending = ending}, ON)
		await tap("dash", 2)
		endings[ending].call()
		await ticked
		check(hero.move_state != hero.STATE_DASH and speed().x <= 300, "ended at %s" % speed())
