extends "../support/case.gd"
## What a game's own scripts do to a character in the middle of its moves.

const FLOATING = {motion_mode = CharacterBody2D.MOTION_MODE_FLOATING}


func test_a_top_down_knock_is_alike_in_every_direction():
	var setups = Setups.each([{easing = 0}, {easing = 2}], "dashing", [false, true])
	for changes in Setups.each(setups, "knock", [Vector2.UP, Vector2.DOWN, Vector2.LEFT]):
		await stage(changes)
		await spawn(Vector2.ZERO, FLOATING.merged({easing = changes.easing, dash_enabled = true}))
		hold("dash", changes.dashing)
		await ticks(2)
		var start = feet()
		hero.velocity = changes.knock * 600
		await seconds(0.5)
		near(feet() - start, changes.knock * 100, 0.1, "knocked")


func test_a_written_velocity_knocks_off_a_ladder():
	await on_floor({}, {climb_enabled = true})
	level.area(Rect2(-8, -200, 16, 200), {meta = {climbable = true}})
	await tap("up", 60)
	hero.velocity = Vector2(600, 0)
	await seconds(0.5)
	near(feet().x, 100, 0.1, "knocked")


func test_a_jump_that_a_handler_scales_can_still_be_cut():
	for scale in [0.8, 1.2]:
		await on_floor({scale_of_jump = scale})
		hero.jumped.connect(func(_kind): hero.velocity.y *= scale)
		await tap("jump", 2)
		check(await peak(1.0, 0.0) < FULL_JUMP * scale * scale / 2, "a tap is a hop")


func test_a_buffered_press_does_not_jump_through_a_lock():
	for lock in [func(): hero.lock_controls(1), func(): hero.controls_enabled = false]:
		await stage()
		level.box(FLOOR)
		await spawn(Vector2(0, -100))
		hero.landed.connect(lock.unbind(1))
		await until(func(): return feet().y > -20, "nearly landing")
		await tap("jump", 20)
		same(heard("jumped"), [], "jumps")


func test_the_shape_may_be_moved_during_a_crouch():
	await on_floor({}, {crouch_enabled = true})
	level.box(Rect2(20, -100, 200, 84))
	hero.facing_changed.connect(func(facing): hero.get_child(0).position.x = facing * 2)
	hold("down")
	await tap("right", 60)
	await tap("left", 20)
	check(absf(feet().y) < 0.2 and heard("left_floor").is_empty(), "on the floor at %s" % feet())


func test_a_moving_floor_adds_nothing_to_a_launch():
	await stage()
	var lift = level.lift(FLOOR)
	await spawn()
	lift.velocity = Vector2(0, -200)
	await ticks(10)
	hero.launch_to_height(100)
	await ticked
	near(speed().y, -sqrt(1960 * 100) + 980.0 / 60, 0.1, "speed")
	await stage()
	level.box(FLOOR).constant_linear_velocity.x = -200
	await spawn()
	hero.launch(Vector2(200, -300))
	await ticked
	near(speed().x, 170, 0.1, "sideways speed")


func test_a_tap_never_shortens_a_bounce():
	await stage()
	level.box(FLOOR, {meta = {bounce = 0.7}})
	await spawn(Vector2(0, -100))
	await until(func(): return feet().y > -20, "nearly landing")
	await tap("jump")
	await until(func(): return speed().y < 0, "bouncing")
	check(await peak(0.5, 0.0) > 100 * 0.7 * 0.7, "at least the bounce")


func test_a_force_weaker_than_gravity_leaves_it_standing():
	for changes in Setups.each(Setups.RATES, "on", ["before_move", "after_move"]):
		await on_floor(changes)
		hero.connect(changes.on, func(delta): hero.velocity.y -= 400 * delta)
		await seconds(0.5)
		same(events, [], "signals")


func test_a_teleport_keeps_the_air_jump_and_the_view():
	await on_floor({}, {max_air_jumps = 1})
	hero.teleport(hero.position + Vector2(100, 0))
	await tap("jump", 3)
	same([heard("jumped"), hero.air_jumps_left], [[["jumped", hero.JUMP_FLOOR]], 1], "jumps")
	hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	await tap("up", 5)
	hero.teleport(Vector2(0, -300))
	same(hero.move_state, hero.STATE_IDLE, "top-down state")
