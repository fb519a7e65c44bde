extends "../support/case.gd"

const LADDER = Rect2(0, -128, 16, 128)
const CLIMBS = {climb_enabled = true}
const GRABS = {ledge_grab_enabled = true}


func test_climbs_onto_a_platform_and_back_down():
	for changes in Setups.ALL:
		await _stand_at_ladder(changes)
		level.box(Rect2(-64, -128, 128, 4), {one_way = true})
		hold("up")
		await seconds(0.5)
		near(feet(), Vector2(8, -60), 0.3, "half a second up, and centred")
		await seconds(1.0)
		near(feet().y, -128, 0.2, "on top")
		same(_states(), [hero.STATE_CLIMB, hero.STATE_IDLE], "states going up")
		release("up")
		events.clear()
		hold("down")
		await seconds(1.5)
		near(feet().y, 0, 0.2, "at the bottom")
		same(_states(), [hero.STATE_CLIMB, hero.STATE_IDLE], "states going down")


func test_crawls_onto_a_ladder_from_above():
	await _stand_at_ladder({})
	level.box(Rect2(-64, -128, 128, 4), {one_way = true})
	hero.crouch_enabled = true
	hero.teleport(Vector2(-20, -145))
	hold("down")
	hold("right")
	await until(func(): return hero.move_state == hero.STATE_CLIMB, "climbing")


func test_holds_still_and_stops_at_a_bare_top():
	for changes in Setups.ALL:
		await _stand_at_ladder(changes)
		await tap("up", setup.rate / 2)
		var start = feet()
		await seconds(0.5)
		near(feet(), start, 0.01, "holding on")
		await tap("up", setup.rate)
		near(feet().y, -128, 0.3, "at the top")
		same(_states(), [hero.STATE_CLIMB], "states")


func test_every_way_off_a_ladder():
	var ways = {
		jump = func(): hold("jump"),
		launch = func(): hero.launch(Vector2(0, -400)),
		velocity = func(): hero.velocity = Vector2(0, -400),
		sideways = func(): hold("left"),
		switch = func(): hero.climb_enabled = false,
		teleport = func(): hero.teleport(Vector2(200, -100)),
	}
	for way in ways:
		await _stand_at_ladder({way = way})
		await tap("up", 15)
		await ticked
		ways[way].call()
		var rise = await peak(1.5)
		if way in ["jump", "launch", "velocity"]:
			near(rise, FULL_JUMP, 0.1, "height")
		near(feet().y, 0, 0.2, "back on the floor")


func test_a_launch_is_not_caught_by_holding_up():
	await _stand_at_ladder({})
	hold("up")
	await ticks(5)
	hero.launch_to_height(90)
	near(await peak(26.0 / 60.0), 90, 0.1, "height")
	await ticks(3)
	same(hero.move_state, hero.STATE_CLIMB, "grabs again at the top")


func test_ladders_do_nothing_while_off():
	await _stand_at_ladder({})
	hero.climb_enabled = false
	await tap("up", 20)
	same(events, [], "signals")


func test_grabs_a_ledge_and_pulls_up():
	for changes in Setups.ALL:
		await _hang(changes)
		near(feet().y, height * 0.9, 0.3, "hands at the edge")
		var start = feet()
		await seconds(0.5)
		near(feet(), start, 0.1, "hanging still")
		events.clear()
		await tap("up")
		await seconds(0.5)
		check(hero.is_on_floor() and absf(feet().y) < 0.2, "on top: %s" % feet())
		same(_states(), [hero.STATE_LEDGE_CLIMB, hero.STATE_IDLE], "states")


func test_every_way_off_a_ledge():
	for key in ["jump", "down", "left"]:
		await _hang({key = key})
		hold(key)
		near(await peak(0.5), FULL_JUMP if key == "jump" else 0.0, 0.3, "rise")
		check(hero.move_state == hero.STATE_FALL, "let go")


func test_hangs_from_a_moving_ledge_until_it_goes():
	for velocity in [Vector2(60, -40), Vector2(-60, 80)]:
		var block = await _hang({velocity = velocity}, true)
		var offset = feet() - block.position
		block.velocity = velocity
		await seconds(1.0)
		near(feet() - block.position, offset, 2.0, "followed")
		block.free()
		await ticks(5)
		same(hero.move_state, hero.STATE_FALL, "state")


func test_does_not_grab_a_seam_or_a_gap_too_low_to_enter():
	await stage()
	level.box(Rect2(48, -200, 64, 180))
	level.box(Rect2(48, 0, 64, 64))
	level.box(Rect2(48, 64, 64, 900))
	await spawn(Vector2(39, -100), GRABS)
	hold("right")
	await seconds(0.8)
	check(feet().y > 150 and hero.STATE_LEDGE_HANG not in _states(), "fell past")


func _states():
	return heard("state_changed").map(func(event): return event[2])


func _stand_at_ladder(changes):
	await stage(changes)
	level.ground(FLOOR)
	if setup.ground == "tiles":
		level.tiles(LADDER, {outline = [], meta = {climbable = true}})
	else:
		level.area(LADDER, {meta = {climbable = true}})
	await spawn(Vector2(3, 0), CLIMBS)


func _hang(changes, moving = false):
	await stage(changes)
	var rect = Rect2(48, 0, 128, 512)
	var block = level.lift(rect) if moving else level.ground(rect)
	await spawn(Vector2(47.9 - half_width, 0.5 * height - 10), GRABS)
	hold("right")
	await until(func(): return hero.move_state == hero.STATE_LEDGE_HANG, "grabbing")
	release("right")
	await ticks(3)
	return block
