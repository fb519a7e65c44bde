extends "../support/case.gd"

const WALL = Rect2(48, -1024, 32, 1024)
const WALL_MOVES = {wall_slide_enabled = true, wall_jump_enabled = true}


func test_a_double_jump_doubles_the_height():
	for changes in Setups.ALL:
		await on_floor(changes, {max_air_jumps = 1})
		var base = feet().y
		hold("jump")
		await until(func(): return speed().y > 0, "the apex")
		release("jump")
		hold("jump")
		near(await peak(0.5, base), 2 * FULL_JUMP, 0.2, "height")
		release("jump")
		hold("jump")
		await seconds(1.0)
		same(_kinds(), [hero.JUMP_FLOOR, hero.JUMP_AIR], "jumps")
		same(hero.air_jumps_left, 1, "refilled")


func test_coyote_and_buffered_jumps_save_the_air_jump():
	await stage()
	level.box(Rect2(-100, 0, 110, 32))
	level.box(Rect2(-100, 60, 900, 32))
	await spawn(Vector2.ZERO, {max_air_jumps = 1})
	hold("right")
	await until(func(): return not hero.is_on_floor(), "running off")
	await tap("jump")
	await until(func(): return feet().y > 50, "nearly landing")
	await tap("jump", 5)
	same(_kinds(), [hero.JUMP_COYOTE, hero.JUMP_FLOOR], "jumps")
	same(hero.air_jumps_left, 1, "air jumps left")


func test_air_jumps_can_be_granted_and_refilled_in_the_air():
	await stage()
	await spawn()
	hero.max_air_jumps = 2
	for i in 3:
		await tap("jump", 2)
		await seconds(0.2)
	same([_kinds().size(), hero.air_jumps_left], [2, 0], "spent")
	hero.air_jumps_left = 1
	await tap("jump")
	same(_kinds().size(), 3, "after a refill")


func test_slides_down_a_wall_while_pushing_it():
	for changes in Setups.ALL:
		await _reach_wall(changes)
		events.clear()
		var start = feet().y
		await seconds(1.0)
		near(feet().y - start, 80.0, 0.3, "a second's slide")
		same([hero.move_state, events], [hero.STATE_WALL_SLIDE, []], "steady state")
		hero.wall_slide_enabled = false
		await seconds(0.1)
		near(speed().y, 80 + 147, 0.5, "switched off")


func test_a_wall_jump_keeps_its_push_for_the_lock_time():
	for changes in Setups.ALL:
		await _reach_wall(changes)
		var start = feet()
		hold("jump")
		await seconds(0.1)
		same([_kinds(), hero.facing], [[hero.JUMP_WALL], -1], "kind and facing")
		near(speed().x, -300, 0.1, "push, against the key held")
		await seconds(0.1)
		near(feet().x - start.x, -60 + 750 * 0.05 * 0.05, 0.2, "steering after 0.15 s")
		near(await peak(0.5, start.y), FULL_JUMP, 0.2, "height")


func test_wall_jump_reach():
	for changes in Setups.each(Setups.ALL, "gap", [2.9, 3.5]):
		await stage(changes)
		level.ground(WALL)
		await spawn(Vector2(48 - half_width - changes.gap, -500), WALL_MOVES)
		await tap("jump")
		same(_kinds().size(), 1 if changes.gap < 3 else 0, "jumps")


func test_wall_coyote_time_lasts_as_set():
	for changes in Setups.each(Setups.RATES, "over", [0, 1]):
		await _reach_wall(changes)
		hero.wall_jump_reach = 0
		release("right")
		hold("left")
		await until(func(): return not hero.is_on_wall(), "leaving the wall")
		await ticks(roundi(0.1 * changes.rate) - 1 + changes.over)
		await tap("jump")
		same(_kinds().size(), 1 - changes.over, "jumps")


func test_a_wall_jump_comes_before_an_air_jump():
	await _reach_wall({})
	hero.max_air_jumps = 1
	await tap("jump")
	same([_kinds(), hero.air_jumps_left], [[hero.JUMP_WALL], 1], "kind and count")


func test_corner_correction():
	var setups = Setups.each(
		Setups.RATES + [{angle = 90.0, ground = "tiles"}], "overlap", [1, 4, 5]
	)
	for changes in Setups.each(setups, "key", ["up", "right"]):
		await stage(changes)
		level.ground(FLOOR)
		level.ground(Rect2(0, -80, 64, 16))
		var properties = {corner_correction = 4.0, air_control = 0.001}
		await spawn(Vector2(changes.overlap - 8, 0), properties)
		hold("jump")
		hold(changes.key)
		var slips = changes.overlap <= 4 and changes.key == "up"
		near(await peak(0.6), FULL_JUMP if slips else 32.0, 0.2, "height")
		same(heard("hit_ceiling").size(), 0 if slips else 1, "ceiling hits")


func test_steps_up_without_losing_the_floor_or_its_speed():
	for changes in Setups.each(Setups.each(Setups.ALL, "step", [6, 7]), "start", [-100, 0]):
		await stage(changes)
		level.ground(FLOOR)
		level.box(Rect2(half_width + 0.1, -changes.step, 900, 8))
		await spawn(Vector2(changes.start, 0), {step_height = 6.0})
		hold("right")
		await seconds(1.0)
		if changes.step == 6:
			near(feet().y, -6, 0.2, "on the step")
			near(feet().x - changes.start, 270, half_width + 1, "distance")
			same(heard("left_floor"), [], "left the floor")
		else:
			near(feet().y, 0, 0.2, "stopped")


func test_apex_hang_keeps_the_height_and_lengthens_the_jump():
	for changes in Setups.each(Setups.RATES, "hang", [0.5, 0.05]):
		await on_floor(changes, {apex_gravity_multiplier = changes.hang})
		hold("jump")
		near(await peak(3.0), FULL_JUMP, 0.1, "apex")
		release("jump")
		await ticked
		await tap("jump", roundi(0.8 * changes.rate))
		check(not hero.is_on_floor(), "still in the air when a plain jump has landed")


func test_fast_fall():
	for changes in Setups.RATES:
		await on_floor(changes, {fast_fall_multiplier = 2.0})
		hold("down")
		hold("jump")
		near(await peak(), FULL_JUMP, 0.1, "apex")
		near(heard("landed")[0][1], sqrt(4 * 1470 * FULL_JUMP), 1.5, "impact speed")


func _kinds():
	return heard("jumped").map(func(event): return event[1])


func _reach_wall(changes):
	await stage(changes)
	level.ground(WALL)
	await spawn(Vector2(40 - half_width, -800), WALL_MOVES)
	hold("right")
	await seconds(0.4)
