extends "../support/case.gd"

const SPRING_HEIGHT = 900.0 * 900.0 / 1960.0


func test_no_jump_input_changes_a_launch():
	var setups = Setups.each([{}, {rate = 30}, {angle = 90.0}], "by", ["launch", "velocity"])
	for changes in Setups.each(setups, "input", ["release", "press", "press later", "mash"]):
		await on_floor(changes, {max_air_jumps = 2, apex_gravity_multiplier = 0.5})
		if changes.input == "release":
			hold("jump")
			await ticks(2)
		var base = feet().y
		if changes.by == "launch":
			hero.launch(hero.up_direction * 900)
		else:
			hero.velocity = hero.up_direction * 900
		if changes.input == "press":
			hold("jump")
		await ticks(3)
		hold("jump", changes.input != "release")
		for i in 5 if changes.input == "mash" else 0:
			await tap("jump")
			await ticked
		near(await peak(1.0, base), SPRING_HEIGHT, 0.2, "height")


func test_launch_to_height_from_anywhere():
	for changes in Setups.each(Setups.ALL, "from", ["between ticks", "before_move", "after_move"]):
		await on_floor(changes, {gravity_scale = 1.7})
		if changes.from == "between ticks":
			hero.launch_to_height(150)
		else:
			hero.connect(changes.from, hero.launch_to_height.bind(150).unbind(1), CONNECT_ONE_SHOT)
		near(await peak(), 150, 0.15, "height")
		same(heard("launched").size(), 1, "launches")


func test_a_spring_area_throws_to_its_height():
	for changes in Setups.RATES:
		await stage(changes)
		level.ground(FLOOR)
		var spring = level.area(Rect2(40, -4, 16, 4))
		spring.body_entered.connect(
			func(body):
				if body is RustPlatformer:
					body.launch_to_height(200)
		)
		await spawn()
		hold("right")
		near(await peak(1.5), 200, 0.15, "height")


func test_launch_locks_the_controls():
	await on_floor()
	hold("left")
	hero.launch(Vector2(600, -100), 0.2)
	await seconds(0.2)
	near(speed().x, 600 - 1800 * 0.2, 0.1, "braking alone")
	await ticked
	near(speed().x, 240 - 25, 0.1, "steering again")


func test_teleport_leaves_nothing_behind():
	for situation in ["falling", "standing", "riding", "pressed", "locked"]:
		await stage({situation = situation, interpolation = true})
		var lift = level.lift(FLOOR)
		await spawn(Vector2(0, -300 if situation in ["falling", "pressed"] else 0))
		lift.velocity = Vector2(200 if situation == "riding" else 0, 0)
		await seconds(0.3)
		if situation == "pressed":
			await tap("jump")
			hero.press_jump()
		if situation == "locked":
			hero.lock_controls(5)
		hero.teleport(Vector2(0, -16.5 if situation == "pressed" else -500.0))
		same([hero.velocity, hero.is_on_floor()], [Vector2.ZERO, false], "right after")
		hold("jump", situation != "pressed")
		await seconds(0.1)
		same([heard("jumped"), feet().x], [[], 0.0], "no jump and no drift")
		near(speed().y, 0.0 if situation == "pressed" else 147.0, 0.1, "fall speed")
		await tap("right")
		check(speed().x > 0, "under control")


func test_flipping_gravity_in_play_mirrors_the_jump():
	await stage()
	level.ground(FLOOR)
	level.ground(Rect2(-512, -332, 1024, 32))
	await spawn()
	level.gravity_area(Rect2(-512, -400, 1024, 500), Vector2(0, -980))
	hero.up_direction = Vector2.DOWN
	await tap("jump")
	await seconds(1.5)
	check(hero.is_on_floor() and heard("jumped").is_empty(), "fell to the ceiling")
	var base = feet().y
	hold("jump")
	near((await sample(1.0, func(): return feet().y - base)).max(), FULL_JUMP, 0.1, "apex")


func test_an_updraft_lifts_a_standing_body():
	for changes in Setups.ALL:
		await on_floor(changes)
		level.gravity_area(Rect2(-100, -2000, 200, 2000), Vector2(0, -500))
		await seconds(1.0)
		check(feet().y < -150, "lifted to %s" % feet())
		same([heard("left_floor").size(), heard("landed").size()], [1, 0], "signals")


func test_runs_round_a_planet_without_leaving_it():
	await stage({shape = "capsule"})
	var planet = level.polygon(
		range(48).map(func(i): return Vector2(0, -300).rotated(i * TAU / 48))
	)
	planet.position.y = 300
	var field = level.gravity_area(Rect2(-900, -600, 1800, 1800), Vector2(0, 980))
	field.gravity_point = true
	field.gravity_point_center = Vector2.ZERO
	await spawn()
	hold("right")
	var turned = 0.0
	for tick in 400:
		var up = planet.position.direction_to(hero.position)
		turned += hero.up_direction.angle_to(up)
		hero.up_direction = up
		hero.rotation = turned
		await ticked
	check(turned > TAU * 0.95, "went round: %s" % turned)
	same(heard("left_floor"), [], "left the floor")


func test_a_freeze_changes_nothing():
	for changes in Setups.each([{}, {one_way = true}], "lift", [0, 120]):
		await stage(changes)
		var lift = level.lift(FLOOR, changes)
		await spawn()
		lift.velocity = Vector2(changes.lift, changes.lift / 2.0)
		await ticks(10)
		var offset = feet() - lift.position
		Engine.time_scale = 0.0
		await ticked
		var frozen = feet()
		await ticks(4)
		same(feet(), frozen, "during the freeze")
		Engine.time_scale = 1.0
		await ticks(10)
		near(feet() - lift.position, offset, 0.15, "place on the lift")
		same(heard("left_floor"), [], "left the floor")


func test_a_press_during_a_freeze_jumps_after_it():
	await on_floor()
	Engine.time_scale = 0.0
	await ticks(2)
	hold("jump")
	await ticks(4)
	Engine.time_scale = 1.0
	near(await peak(), FULL_JUMP, 0.1, "apex")


func test_a_rise_with_no_apex_does_not_block_moves_for_ever():
	var rises = {
		weightless = func(): hero.velocity.y = -30,
		written_on_every_tick = func(): ticked.connect(hero.set_velocity.bind(Vector2(0, -30))),
		launched = func(): hero.launch(Vector2(0, -30)),
	}
	for changes in Setups.each(Setups.each([{}], "rise", rises.keys()), "gravity", [0.0, 0.01]):
		await stage(changes)
		level.area(Rect2(-8, -900, 16, 900), {meta = {climbable = true}})
		var scale = 1.0 if changes.rise == "written_on_every_tick" else changes.gravity
		await spawn(Vector2(0, -100), Setups.EVERY_MOVE.merged({gravity_scale = scale}))
		rises[changes.rise].call()
		await seconds(0.4)
		await tap("jump", 2)
		same(heard("jumped"), [["jumped", hero.JUMP_AIR]], "an air jump")
		if scale < 1:
			await tap("up", 2)
			same(hero.move_state, hero.STATE_CLIMB, "a ladder")
