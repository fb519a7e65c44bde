extends "../support/case.gd"

const Classic = preload("res://bench/classic.gd")


func test_matches_the_classic_controller_with_exact_arcs_off():
	for random_seed in [1, 2, 3]:
		await stage({seed = random_seed})
		level.box(Rect2(-700, 0, 1400, 32))
		for x in [-732, 700]:
			level.box(Rect2(x, -400, 32, 400))
		await spawn(Vector2.ZERO, {exact_arcs = false, collision_layer = 2})
		var classic = Classic.new()
		classic.collision_layer = 2
		level.place(classic, feet())
		await ticks(3)
		var random = RandomNumberGenerator.new()
		random.seed = random_seed
		var worst = 0.0
		var release_in = 0
		for tick in 5000:
			if random.randf() < 0.06:
				hold(["left", "right"][random.randi() % 2], random.randf() < 0.6)
			release_in -= 1
			if release_in == 0:
				release("jump")
			elif release_in < 0 and classic.is_on_floor() and random.randf() < 0.08:
				hold("jump")
				release_in = [1, 2, 5, 12, 40][random.randi() % 5]
			await ticked
			worst = maxf(worst, hero.position.distance_to(classic.position))
		near(worst, 0.0, 0.25, "largest distance from the classic path")
		check(heard("jumped").size() > 50 and heard("facing_changed").size() > 20, "a busy run")


func test_a_press_moves_the_body_on_the_next_tick():
	for changes in Setups.RATES:
		await on_floor(changes)
		var start = feet()
		hold("right")
		hold("jump")
		await ticked
		check(feet().x > start.x and feet().y < start.y - 1.0, "moved right and up")


func test_every_easing_runs_the_same_distance_at_any_rate():
	# Half a second of input, then the braking distance.
	var gained = 300.0 * (1.0 - exp(-2.5))
	var expected = [120.0 + 25.0, 150.0 - gained / 5.0 + gained / 6.0, 150.0]
	for changes in Setups.each(Setups.RATES, "easing", [0, 1, 2]):
		await on_floor(changes, {easing = changes.easing})
		hold("right")
		await seconds(0.5)
		near(speed().x, gained if changes.easing == 1 else 300.0, 0.1, "speed")
		release("right")
		await seconds(1.5)
		near(feet().x, expected[changes.easing], 0.15, "distance")
		same(hero.velocity, Vector2.ZERO, "velocity at rest")


func test_turn_multiplier_and_air_control():
	await on_floor({}, {turn_multiplier = 2.0, air_control = 0.5})
	hold("right")
	await seconds(0.3)
	release("right")
	hold("left")
	await seconds(0.1)
	near(speed().x, 0.0, 0.1, "turned at twice the acceleration")
	hold("jump")
	await seconds(0.1)
	near(speed().x, -75.0, 0.1, "half the acceleration in the air")


func test_a_knock_slows_most_when_pushed_against():
	for easing in [0, 1, 2]:
		var left = []
		for key in ["left", "up", "right"]:
			await on_floor({key = key, easing = easing}, {easing = easing})
			hero.velocity.x = 800.0
			hold(key)
			await seconds(0.1)
			left.append(speed().x)
		check(0 < left[0] and left[0] + 50 < left[1] and left[1] + 50 < left[2], str(left))


func test_state_facing_and_signals_come_in_order():
	await on_floor()
	same([hero.move_state, hero.facing], [RustPlatformer.STATE_IDLE, 1], "at rest")
	hold("left")
	await ticks(2)
	hold("jump")
	await seconds(1.0)
	release("left")
	await seconds(0.5)
	near(heard("landed")[0][1], sqrt(2 * 1470 * FULL_JUMP), 1.0, "impact speed")
	heard("landed")[0].pop_back()
	var expected = [
		["facing_changed", -1],
		["state_changed", RustPlatformer.STATE_IDLE, RustPlatformer.STATE_RUN],
		["jumped", RustPlatformer.JUMP_FLOOR],
		["left_floor"],
		["state_changed", RustPlatformer.STATE_RUN, RustPlatformer.STATE_JUMP],
		["state_changed", RustPlatformer.STATE_JUMP, RustPlatformer.STATE_FALL],
		["landed"],
		["state_changed", RustPlatformer.STATE_FALL, RustPlatformer.STATE_RUN],
		["state_changed", RustPlatformer.STATE_RUN, RustPlatformer.STATE_IDLE],
	]
	same(events, expected, "signals")
	same(hero.facing, -1, "facing")


func test_pushing_into_a_wall_is_still():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(FLOOR)
		level.ground(Rect2(48, -128, 32, 128))
		await spawn()
		hold("right")
		await seconds(0.6)
		events.clear()
		var start = feet()
		near((await sample(1.0, func(): return feet().distance_to(start))).max(), 0, 0.1, "jitter")
		same(events, [], "signals")
