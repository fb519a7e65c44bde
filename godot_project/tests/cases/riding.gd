extends "../support/case.gd"
## Characters and their moves on things that move.

const Mover = preload("../support/mover.gd")


func test_runs_with_another_character_on_its_head():
	var setups = Setups.DRIVES + [{shape = "capsule"}, {rate = 30}, {rate = 240}, {angle = 90.0}]
	for changes in Setups.each(setups, "drop", [5, 23, 50, 77, 130]):
		await on_floor(changes)
		var upper = _add_character(Vector2(0, -height - changes.drop))
		await seconds(1.0)
		hold("right")
		await seconds(0.5)
		check(feet().x > 110, "ran to %s" % feet().x)
		if setup.shape == "rectangle":
			near(feet(upper), feet() - Vector2(0, height), 12, "the other is carried")


func test_stays_on_a_rocking_one_way_platform():
	var setups = Setups.DRIVES + [{rate = 30}, {shape = "capsule"}, {drive = "rewinds", rate = 30}]
	for changes in Setups.each(setups, "x", [100, -100, 180]):
		await stage(changes)
		var deck = level.lift(Rect2(-220, 0, 440, 8), {one_way = true})
		await spawn(Vector2(changes.x, 0))
		deck.turn = func(time): return 0.2 * sin(3 * time)
		var depths = await sample(5.0, func(): return (deck.transform.inverse() * feet()).y + 4)
		check(depths.max() < 3, "sank by %s" % depths.max())
		same(heard("left_floor"), [], "left the floor")


func test_a_sleeper_is_pushed_and_lifted_as_when_awake():
	var movers = {
		wall = [Rect2(-120, -40, 16, 39), Vector2(300, 0), false],
		fast_wall = [Rect2(220, -40, 16, 39), Vector2(-700, 0), false],
		lift = [Rect2(-32, 60, 64, 8), Vector2(0, -100), true],
		fast_lift = [Rect2(-32, 90, 64, 8), Vector2(0, -400), true],
	}
	var setups = Setups.each([{}, {rate = 30}, {ground = "tiles"}], "mover", movers.keys())
	for changes in Setups.each(setups, "phase", range(6)):
		var ends = []
		for can_sleep in [false, true]:
			await on_floor(changes, {can_sleep = can_sleep})
			var mover = movers[changes.mover]
			var lift = level.lift(mover[0], {one_way = mover[2]})
			await ticks(10 + changes.phase)
			lift.velocity = mover[1]
			await seconds(1.0)
			ends.append(feet())
		near(ends[1], ends[0], 0.5, "asleep")


func test_pulls_up_onto_a_moving_ledge():
	var speeds = [45, 100, 200, -60].map(func(speed): return Vector2(0, -speed))
	speeds += [Vector2(50, 0), Vector2(-50, -50)]
	for changes in Setups.each(Setups.RATES + Setups.DRIVES, "lift", speeds):
		await stage(changes)
		var lift = level.lift(Rect2(8.1, -40, 96, 64))
		await spawn(Vector2(0, -30), {ledge_grab_enabled = true})
		hold("right")
		await until(func(): return hero.move_state == hero.STATE_LEDGE_HANG, "hanging")
		release("right")
		lift.course = func(time): return changes.lift * minf(time * 4, 1)
		await seconds(0.4)
		await tap("up", 2)
		await seconds(0.6)
		near(feet().y, lift.position.y - 32, 0.5, "on top")
		check(hero.is_on_floor(), "standing")


func test_hangs_from_a_ledge_however_that_is_moved():
	var speeds = [Vector2(60, 0), Vector2(-60, 0), Vector2(0, -80), Vector2(50, 50)]
	for changes in Setups.each(Setups.each([{}], "way", Mover.WAYS), "lift", speeds):
		await stage(changes)
		var mover = Mover.new(level, changes.way, Rect2(8.1, -40, 96, 64))
		await spawn(Vector2(0, -30), {ledge_grab_enabled = true})
		hold("right")
		await until(func(): return hero.move_state == hero.STATE_LEDGE_HANG, "hanging")
		release("right")
		await ticks(3)
		var place = feet() - level.to_local(mover.body.global_position)
		mover.start(func(time): return changes.lift * time)
		await seconds(1.5)
		same(hero.move_state, hero.STATE_LEDGE_HANG, "still hanging")
		near(
			feet() - level.to_local(mover.body.global_position), place, 4, "its place on the ledge"
		)
		await tap("up", 2)
		await seconds(0.6)
		check(hero.is_on_floor(), "standing on it")


func test_a_ladder_carries_its_climber():
	var speeds = [Vector2(30, 0), Vector2(-150, 0), Vector2(0, -90), Vector2(40, 70)]
	for changes in Setups.each(Setups.RATES + Setups.DRIVES, "lift", speeds):
		await stage(changes)
		var lift = level.lift(Rect2(-48, 0, 96, 8))
		level.area(Rect2(-8, -200, 16, 200), {meta = {climbable = true}}).reparent(lift)
		await spawn(Vector2.ZERO, {climb_enabled = true})
		await tap("up", setup.rate / 2)
		var place = feet() - lift.position
		lift.velocity = changes.lift
		await seconds(1.5)
		same(hero.move_state, hero.STATE_CLIMB, "state")
		near(feet() - lift.position, place, 0.1, "place on the ladder")
		await tap("up", setup.rate / 2)
		near(feet() - lift.position, place + Vector2(0, -60), 0.2, "climbs at its own speed")


func test_keeps_one_state_behind_whatever_recedes():
	var setups = Setups.each(Setups.RATES + Setups.DRIVES, "pace", [10, 40, 120])
	for changes in Setups.each(setups, "blocker", ["lift", "character", "static"]):
		await on_floor(changes)
		var wall = Rect2(30, -40, 16, 39)
		if changes.blocker == "lift":
			level.lift(wall).velocity.x = changes.pace
		elif changes.blocker == "character":
			var other = _add_character(Vector2(40, -0.05))
			other.speed = changes.pace
			other.input_move = Vector2.RIGHT
		else:
			var body = level.box(wall)
			ticked.connect(body.translate.bind(Vector2(changes.pace, 0) / setup.rate))
		hold("right")
		await seconds(1.0)
		events.clear()
		await seconds(2.0)
		same(heard("state_changed"), [], "changes")
		same(hero.move_state, hero.STATE_RUN, "state")


func test_keeps_the_pace_of_a_wall_that_recedes():
	await on_floor()
	level.lift(Rect2(30, -40, 16, 39)).velocity.x = 120
	hold("right")
	await seconds(1.0)
	var speeds = await sample(1.0, func(): return speed().x)
	check(speeds.min() > 119, "slowed to %s" % speeds.min())


func test_is_left_behind_by_a_platform_that_wraps():
	var leaps = [Vector2(900, 0), Vector2(-300, 0), Vector2(0, -700), Vector2(0, 500)]
	var setups = Setups.each(Setups.RATES + Setups.DRIVES, "one_way", [false, true])
	for changes in Setups.each(setups, "leap", leaps):
		await stage(changes)
		var lift = level.lift(Rect2(-48, 0, 96, 8), changes)
		await spawn()
		lift.velocity.x = -60
		await seconds(0.3)
		var place = feet()
		lift.velocity = changes.leap * setup.rate
		await ticked
		lift.velocity = Vector2(-60, 0)
		await seconds(0.2)
		check(feet().distance_to(place) < 45 and feet().y > 10, "taken to %s" % feet())


func test_a_conveyor_carries_as_far_in_steps_of_any_length():
	for changes in Setups.DRIVES:
		await stage(changes)
		level.box(FLOOR).constant_linear_velocity = Vector2(90, 0)
		await spawn()
		var start = feet().x
		await seconds(1.0)
		near(feet().x - start, 90, 0.01, "distance")


func _add_character(at):
	var other = RustPlatformer.new()
	other.input_source = RustPlatformer.INPUT_MANUAL
	drive(level.place(other, at))
	return other
