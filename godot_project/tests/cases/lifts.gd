extends "../support/case.gd"

const DECK = Rect2(-200, 0, 400, 16)

var lift


func test_rides_in_every_direction():
	var directions = [Vector2(200, 0), Vector2(0, 400), Vector2(0, -400), Vector2(-150, 150)]
	var setups = Setups.each(Setups.ALL, "one_way", [false, true])
	for changes in Setups.each(setups, "lift", directions):
		await _board(changes)
		lift.course = func(time): return changes.lift * (1 if fmod(time, 0.6) < 0.3 else -1)
		await seconds(1.2)
		lift.course = func(_time): return Vector2.ZERO
		await ticks(3)
		near(feet() - lift.position, Vector2(0, -8), 0.5, "place on the lift")
		same(events, [], "signals")


func test_runs_off_a_lift_and_falls_to_the_ground_below():
	for speed_down in [30, -30]:
		await _ride({lift = Vector2(0, speed_down)})
		hero.teleport(hero.global_position + Vector2(150, 0))
		hold("right")
		await until(func(): return feet().x > 190, "it nears the end")
		level.ground(Rect2(204, feet().y + 9, 400, 16))
		var heights = [feet().y] + await sample(0.4, func(): return feet().y)
		var drops = range(1, heights.size()).map(func(at): return heights[at] - heights[at - 1])
		check(drops.max() < 3.5 and hero.is_on_floor(), "it was pulled down by %s" % drops.max())


func test_jumps_in_full_from_a_sinking_lift():
	for changes in Setups.each(Setups.ALL, "lift", [Vector2(0, 100), Vector2(0, 400)]):
		await _ride(changes)
		hold("jump")
		near(await peak(0.6), FULL_JUMP, 0.5, "apex")


func test_a_rising_lift_adds_to_the_jump_and_is_not_cut():
	for changes in Setups.each(Setups.RATES, "one_way", [false, true]):
		await _ride(changes.merged({lift = Vector2(0, -300)}))
		hold("jump")
		await seconds(0.1)
		near(speed().y, -700 + 98, 0.5, "speed")
		release("jump")
		await ticked
		near(speed().y, -300 - 151 + 980.0 / changes.rate, 0.5, "speed after the cut")
		await seconds(1.0)
		same([heard("left_floor").size(), heard("landed").size()], [1, 1], "flights")


func test_lands_where_it_jumped_on_a_sideways_platform():
	for changes in Setups.ALL:
		await _ride(changes.merged({lift = Vector2(200, 0)}))
		var start = feet() - lift.position
		hold("jump")
		await seconds(0.3)
		near(speed().x, 200, 0.1, "velocity in the air")
		await seconds(1.0)
		near(feet() - lift.position, start, 0.5, "place on the lift")
		near(speed(), Vector2.ZERO, 0.1, "velocity after landing")


func test_platform_settings_keep_their_meaning():
	var leave = CharacterBody2D.PLATFORM_ON_LEAVE_DO_NOTHING
	for properties in [{platform_on_leave = leave}, {platform_floor_layers = 2}]:
		await _ride({lift = Vector2(100, 0)}, properties)
		await tap("jump", 5)
		same(speed().x, 0.0, "speed taken with %s" % properties)
	leave = CharacterBody2D.PLATFORM_ON_LEAVE_ADD_VELOCITY
	await _ride({lift = Vector2(0, 200)}, {platform_on_leave = leave})
	hold("jump")
	near(await peak(), FULL_JUMP / 4, 0.5, "a sinking lift's speed is added")


func test_a_platform_that_jumps_in_place_does_not_fling():
	for changes in Setups.each(Setups.RATES, "delay", [0, 1, 2, 3]):
		await _board(changes)
		lift.position += Vector2(120, -60)
		await ticks(changes.delay)
		hold("jump")
		var speeds = await sample(0.3, func(): return speed().length())
		check(speeds.max() <= 400.0, "flung at %s" % speeds.max())


func test_walks_between_ground_and_a_moving_platform():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(Rect2(-320, 0, 320, 16))
		level.ground(Rect2(256, 0, 640, 16))
		lift = level.lift(Rect2(-100, 0, 400, 16))
		await spawn(Vector2(-200, 0))
		lift.velocity = Vector2(40, 0)
		hold("right")
		await until(func(): return feet().x > 500, "crossing")
		same(heard("left_floor"), [], "left the floor")


func test_rides_down_while_pushing_into_a_wall():
	for changes in Setups.each(Setups.ALL, "lift", [Vector2(0, 200), Vector2(0, -200)]):
		await _board(changes)
		level.box(Rect2(48, -900, 32, 1800))
		hold("right")
		await seconds(0.5)
		lift.velocity = changes.lift
		await seconds(1.0)
		near(feet().y - lift.position.y, -8, 0.5, "on the lift")
		same(heard("left_floor"), [], "left the floor")


func test_a_conveyor_carries_and_throws():
	for changes in Setups.each(Setups.RATES, "auto_step", [true, false]):
		await stage(changes)
		level.box(FLOOR).constant_linear_velocity = Vector2(90, 0)
		await spawn()
		var start = feet().x
		hero.auto_step = changes.auto_step
		hero.input_source = RustPlatformer.INPUT_MANUAL
		for tick in 2 * changes.rate:
			hero.input_jump = tick > changes.rate / 2
			if changes.auto_step:
				await ticked
			else:
				hero.step(1.0 / changes.rate)
		near(feet().x - start, 180, 0.5, "distance in two seconds, with a jump")


func _board(changes, properties = {}):
	await stage(changes)
	lift = level.lift(DECK, changes)
	await spawn(Vector2.ZERO, properties)


func _ride(changes, properties = {}):
	await _board(changes, properties)
	lift.velocity = changes.lift
	await seconds(0.3)
