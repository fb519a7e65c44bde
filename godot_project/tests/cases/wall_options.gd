extends "../support/case.gd"
## A wall jump's height, the cling, and walls that refill air moves.


func _at_wall(changes, properties):
	await stage(changes)
	level.ground(Rect2(16, -1600, 32, 3200))
	await spawn(Vector2(15.9 - half_width, -400), properties.merged({wall_slide_enabled = true}))
	hold("right")
	await until(func(): return hero.move_state == hero.STATE_WALL_SLIDE, "the wall")


func test_a_wall_jump_has_its_own_height():
	for changes in Setups.RATES:
		for rise in [0.0, 40.0, 150.0]:
			await _at_wall(changes, {wall_jump_enabled = true, wall_jump_rise = rise})
			release("right")
			hold("jump")
			near(await peak(), rise if rise else FULL_JUMP, 0.2, "height")


func test_a_cling_holds_for_its_time_and_a_wall_jump_gives_that_back():
	for changes in Setups.RATES + Setups.ODD_BODIES:
		await _at_wall(changes, {wall_cling_limit = 0.5, wall_jump_enabled = true})
		for attempt in 2:
			var place = feet()
			await seconds(0.4)
			near(feet(), place, 0.1, "clinging")
			await seconds(0.4)
			near(speed().y, 80, 0.01, "sliding")
			await tap("jump", 2)
			await until(func(): return hero.move_state == hero.STATE_WALL_SLIDE, "the wall again")


func test_letting_go_does_not_renew_a_cling_and_down_slides():
	await _at_wall({}, {wall_cling_limit = 0.5})
	await tap("down", 10)
	near(speed().y, 80, 0.01, "with down held")
	await seconds(0.6)
	release("right")
	await ticks(3)
	await tap("right", 10)
	near(speed().y, 80, 0.01, "on the wall again")


func test_a_cling_rewinds():
	await _at_wall({}, {wall_cling_limit = 0.5})
	await seconds(0.2)
	var saved = hero.snapshot
	var heights = await sample(0.6, feet)
	hero.snapshot = saved
	same(await sample(0.6, feet), heights, "the same way down")


func test_a_wall_refills_what_it_is_set_to():
	for refills in [[false, false], [true, false], [false, true]]:
		for slides in [true, false]:
			var moves = {max_air_jumps = 1, dash_enabled = true, wall_jump_enabled = true}
			moves.merge({wall_refills_air_jumps = refills[0], wall_refills_air_dashes = refills[1]})
			await _at_wall({}, moves)
			hero.wall_slide_enabled = slides
			hero.air_jumps_left = 0
			hero.air_dashes_left = 0
			hold("jump", not slides)
			await ticks(2)
			same([hero.air_jumps_left > 0, hero.air_dashes_left > 0], refills, "refilled")
