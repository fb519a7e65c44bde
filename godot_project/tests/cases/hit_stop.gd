extends "../support/recipe_stage.gd"
## A hit-stop for one character.

const MANUAL = {input_source = RustPlatformer.INPUT_MANUAL, auto_step = false, dash_enabled = true}


func test_play_goes_on_exactly_as_it_would_have():
	var paths = []
	for every in [0, 7, 11]:
		await on_floor({}, MANUAL.merged({wall_slide_enabled = true, wall_jump_enabled = true}))
		level.box(Rect2(200, -400, 32, 400))
		await ticks(2)
		hero.add_modifier("haste", {speed = 1.2}, 0.5)
		var path = []
		for tick in 150:
			if every and tick % every == 0:
				hero.freeze_motion_for(0.05)
				range(3).map(func(_tick): hero.step(1.0 / 60.0))
			hero.input_move.x = 1
			hero.input_jump = tick % 40 > 12
			hero.input_dash = tick == 20
			hero.step(1.0 / 60.0)
			path.append(hero.position)
		paths.append(path)
		var errors = range(150).map(func(tick): return path[tick].distance_to(paths[0][tick]))
		near(errors.max(), 0, 0.1, "off the path, with a stop every %d ticks" % every)


func test_it_loses_no_press():
	for key in ["jump", "dash", "tune"]:
		await stage()
		await spawn(Vector2(0, -900), {dash_enabled = true, max_air_jumps = 1})
		var pound = RustPlatformerGroundPound.new()
		pound.action = "tune"
		hero.add_child(pound)
		hero.freeze_motion_for(0.5)
		var place = feet()
		await ticks(2)
		Input.action_press(key)
		await ticks(2)
		Input.action_release(key)
		await ticks(26)
		same([feet(), events], [place, []], "held still")
		await ticked
		var states = {jump = hero.STATE_JUMP, dash = hero.STATE_DASH, tune = hero.STATE_CUSTOM}
		same(hero.move_state, states[key], key)


func test_it_rewinds_with_the_presses_that_it_holds():
	await on_floor({}, MANUAL)
	var play = func(tick):
		if tick == 5:
			hero.freeze_motion_for(0.3)
		hero.input_jump = tick == 8
		hero.step(1.0 / 60.0)
		return hero.snapshot
	var moments = range(40).map(play)
	same(heard("jumped").size(), 1, "jumps")
	for start in 39:
		hero.snapshot = moments[start]
		check(range(start + 1, 40).map(play) == moments.slice(start + 1), "from tick %d" % start)


func test_a_lift_still_carries_it_and_its_animation_waits():
	for velocity in [Vector2(120, 0), Vector2(0, 120), Vector2(-60, -120)]:
		await stage()
		var lift = level.lift(Rect2(-64, 0, 128, 16))
		await spawn()
		var sprite = AnimatedSprite2D.new()
		sprite.sprite_frames = load("res://demo/art/hero_frames.tres")
		sprite.speed_scale = 2
		[sprite, RustPlatformerAnimator.new()].map(hero.add_child)
		lift.velocity = velocity
		await ticks(10)
		var offset = feet() - lift.position
		hero.freeze_motion_for(0.5)
		await seconds(0.4)
		same(sprite.get_playing_speed(), 0.0, "the animation's speed")
		await seconds(0.3)
		near(feet() - lift.position, offset, 0.2, "its place on the lift")
		same([heard("left_floor"), sprite.get_playing_speed()], [[], 2.0], "after it")


func test_a_moving_ladder_ledge_or_wall_carries_it_with_and_without_a_stop():
	var holds = {
		ladder = [{climb_enabled = true}, RustPlatformer.STATE_CLIMB],
		ledge = [{ledge_grab_enabled = true}, RustPlatformer.STATE_LEDGE_HANG],
		cling =
		[{wall_slide_enabled = true, wall_cling_limit = 5}, RustPlatformer.STATE_WALL_SLIDE],
		climb = [{}, RustPlatformer.STATE_CUSTOM],
	}
	for kind in holds:
		for velocity in [Vector2(150, 0), Vector2(-150, 0), Vector2(0, -90), Vector2(60, 90)]:
			for stop in [0.0, 0.3]:
				var lift = await _hold_on(kind, holds[kind][0])
				lift.velocity = velocity
				await ticks(10)
				var offset = feet() - lift.position
				hero.freeze_motion_for(stop)
				await seconds(0.5)
				var what = "%s at %s, stopped for %s" % [kind, velocity, stop]
				near(feet() - lift.position, offset, 0.5, what)
				same(hero.move_state, holds[kind][1], what)


func _hold_on(kind, properties):
	await stage()
	var lift = level.lift(Rect2(10, 0 if kind == "ledge" else -300, 100, 600))
	if kind == "ladder":
		level.zone(Rect2(-8, -200, 16, 400), {climbable = true}).reparent(lift)
	await spawn(Vector2.ZERO, properties)
	if kind == "climb":
		hero.add_child(RustPlatformerWallClimb.new())
		hero.get_child(-1).action = "tune"
		Input.action_press("tune")
	if kind == "ladder":
		await tap("up", 3)
	else:
		hold("right")
	await seconds(0.4)
	return lift


func test_the_recipe_stops_both_and_then_throws_one():
	await _play_as("hit_stop")
	var enemy = level.place(RustPlatformer.new(), Vector2(60, -0.05))
	enemy.input_source = enemy.INPUT_MANUAL
	await tap("right", 5)
	var places = [feet(), feet(enemy)]
	hero.hit(enemy)
	await ticks(6)
	same([feet(), feet(enemy)], places, "both stand still")
	await ticks(6)
	check(feet(enemy).x > 75 and feet(enemy).y < -10, "thrown to %s" % feet(enemy))
