extends "../support/case.gd"
## RustPlatformerLift.

const Lifts = preload("../support/lifts.gd")
const DECK = Rect2(-48, 0, 96, 8)
const HOME = Vector2(0, 4)
const TICK = 1.0 / 60.0


class Failing:
	extends RustPlatformerLift

	func _pose_at(at) -> Transform2D:
		return [Transform2D(0, Vector2(at * 60, 0))][int(at > 0.5)]


func test_its_place_is_a_function_of_its_time():
	var wanted = {
		"even": {0: Vector2.ZERO, 0.5: Vector2(20, -15), 2: Vector2(80, -60), 7: Vector2(40, -30)},
		"eased": {0.4: Vector2.ZERO, 1.25: Vector2(40, -30), 2.45: Vector2(80, -60)},
		"path": {1: Vector2(70, 0), 2: Vector2(80, -60), -1: Vector2(70, 0)},
		"circuit": {1: Vector2(60, 0), 2: Vector2(80, -40), 4: Vector2.ZERO},
		"scripted": {0.5: Vector2(40 * sqrt(0.5), -30), 4: Vector2.ZERO},
		"animated": {0.5: Vector2(20, -15), 3.5: Vector2(20, -15), 6: Vector2(80, -60)},
	}
	for kind in wanted:
		var lift = await _lift(kind, {auto_step = false}, Vector2(80, -60))
		for time in wanted[kind]:
			lift.time = time
			near(lift.position - HOME, wanted[kind][time], 0.3, "the node at %s s" % time)
			same(_solid(lift).origin, lift.global_position, "the body at %s s" % time)


func test_phase_spin_and_speed_scale():
	var lift = await _lift("spinning", {phase = 0.5, speed_scale = 0.0})
	await ticks(5)
	near(lift.position - HOME, Vector2(120, 0), 0.001, "half a trip on")
	near(lift.rotation, PI / 2, 0.001, "a quarter turn")
	lift.speed_scale = -2
	await seconds(1.0)
	near(lift.position - HOME, Vector2.ZERO, 0.001, "backward, twice as fast")
	near(_solid(lift).get_rotation(), 0, 0.001, "the body's turn")


func test_a_game_that_moves_the_node_moves_the_course():
	var lift = await _lift("even")
	await seconds(0.5)
	lift.position += Vector2(500, 20)
	await ticks(1)
	lift.time = 2
	near(lift.position - HOME, Vector2(620, 20), 0.01, "its far end")


func test_every_kind_carries_a_rider_in_every_drive():
	var kinds = Lifts.KINDS.filter(func(kind): return kind not in ["spinning", "scripted"])
	for changes in Setups.each(Setups.DRIVES + [{angle = 90.0}, {rate = 30}], "kind", kinds):
		await stage(changes)
		var properties = {speed_scale = 0}
		var lift = Lifts.add(
			level, setup.kind, DECK, Vector2(90, -70), 2.0, {properties = properties}
		)
		await spawn()
		lift.speed_scale = 1
		var slips = await sample(2.5, func(): return (feet() - lift.position + HOME).length())
		check(slips.max() < 0.2 and heard("left_floor").is_empty(), "slipped %s" % slips.max())


func test_crates_and_plain_bodies_ride_as_on_a_scripted_platform():
	for auto_step in [true, false]:
		var lift = await _lift("eased", {auto_step = auto_step}, Vector2(100, -50))
		var crate = level.box(Rect2(16, -16, 16, 16), {}, RigidBody2D.new())
		var plain = level.box(Rect2(-32, -16.1, 16, 16), {}, CharacterBody2D.new())
		for tick in 130:
			if not auto_step:
				lift.step(TICK)
			plain.velocity = Vector2(0, 20)
			plain.move_and_slide()
			await ticked
		near(crate.position - lift.position, Vector2(24, -12), 2.5, "the crate")
		near(plain.position - lift.position, Vector2(-24, -12), 2.5, "the plain body")


func test_a_stack_of_riders_and_a_sleeping_crate_stay_on():
	await stage()
	var lift = Lifts.add(level, "eased", Rect2(-96, 0, 192, 8), Vector2(200, 150), 6.0)
	lift.wait_time = 1.0
	await spawn()
	var upper = level.place(RustPlatformer.new(), Vector2(0, -setup.size.y - 1))
	var crate = level.box(Rect2(60, -16, 16, 16), {}, RigidBody2D.new())
	await seconds(0.4)
	var riders = [hero, upper, crate]
	var places = riders.map(func(rider): return rider.position - lift.position)
	await seconds(5.0)
	for index in riders.size():
		near(
			riders[index].position - lift.position, places[index], [0.5, 0.5, 6.0][index], "a rider"
		)


func test_get_path_is_the_nodes_own():
	var lift = await _lift("path", {auto_step = false}, Vector2(80, -60))
	check(get_node_or_null(lift.get_path()) == lift, str(lift.get_path()))


func test_a_jump_takes_the_lifts_speed():
	await _lift("even", {}, Vector2(0, -400))
	await spawn(Vector2(0, -20))
	await seconds(0.3)
	hold("jump")
	near(await peak(0.8), 600.0 * 600.0 / 1960.0, 6, "the rise")


func test_it_carries_a_ladder_a_ledge_and_a_hazard():
	var lift = await _lift("eased", {speed_scale = 0}, Vector2(100, -60))
	level.area(Rect2(-8, -120, 16, 120), {meta = {climbable = true}}).reparent(lift)
	await spawn(
		Vector2.ZERO, {climb_enabled = true, ledge_grab_enabled = true, zones_enabled = true}
	)
	await tap("up", 20)
	var grip = feet() - lift.position
	lift.speed_scale = 1
	await seconds(3.0)
	near(feet() - lift.position, grip, 0.1, "on the ladder")

	hero.teleport(lift.position + Vector2(-57, -10))
	hold("right")
	await until(func(): return hero.move_state == hero.STATE_LEDGE_HANG, "the ledge")
	await ticks(5)
	grip = Vector2(-56, feet().y - lift.position.y)
	await seconds(3.0)
	near(feet() - lift.position, grip, 0.2, "on the ledge, against its side")

	(
		level
		. area(Rect2(lift.position + Vector2(-4, -300), Vector2(8, 8)), {meta = {hazard = true}})
		. reparent(lift)
	)
	lift.auto_step = false
	hero.auto_step = false
	hero.teleport(HOME + Vector2(100, -356))
	for time in [0.0, 2.0]:
		lift.time = time
		same(hero.is_in_zone("hazard"), time == 2.0, "in the hazard at once, at %s s" % time)


func test_it_pushes_and_crushes():
	await on_floor()
	level.box(Rect2(60, -64, 16, 64))
	Lifts.add(level, "even", Rect2(-40, -40, 16, 36), Vector2(90, 0), 3.0)
	await until(func(): return feet().x > 40, "being pushed")
	same(heard("crushed"), [], "with room left")
	await until(func(): return heard("crushed").size() > 0, "the crush")


func test_the_picture_is_smooth_under_interpolation():
	await stage({interpolation = true})
	var lift = Lifts.add(level, "even", DECK, Vector2(120, 0), 4.0)
	await spawn()
	var gaps = await sample(1.0, func(): return lift.position.x - hero.position.x)
	var steps = await sample(0.5, func(): return lift.position.x)
	check(gaps.max() - gaps.min() < 0.01, "the rider is drawn where the lift is")
	for tick in range(1, steps.size()):
		near(steps[tick] - steps[tick - 1], 1.0, 0.001, "an even step")
	check(lift.is_physics_interpolated_and_enabled(), "the engine interpolates it")


func test_time_can_be_written_from_an_areas_signal():
	var lift = await _lift("even", {auto_step = false})
	level.area(Rect2(-32, -300, 64, 8)).body_entered.connect(func(_body): lift.time = 2)
	await spawn(Vector2(0, -330))
	await until(func(): return lift.time == 2, "the signal")
	same(_solid(lift).origin, HOME + Vector2(120, 0), "the body")


func test_writing_time_outside_physics_leaves_no_area():
	var lift = await _lift("even", {auto_step = false})
	var area = level.area(Rect2(-300, -50, 600, 100))
	area.monitorable = false
	await ticks(3)
	var exits = []
	area.body_exited.connect(exits.append)
	for frame in 10:
		await get_tree().process_frame
		lift.step(TICK)
	same([exits, area.get_overlapping_bodies()], [[], [lift]], "exits, and what is inside")


func test_a_pause_stops_the_body_where_the_picture_is():
	var lift = await _lift("even")
	await ticks(10)
	lift.auto_step = false
	await ticks(3)
	same(_solid(lift), lift.global_transform, "with auto_step off")
	lift.auto_step = true
	await ticks(3)
	lift.process_mode = Node.PROCESS_MODE_PAUSABLE
	get_tree().paused = true
	await ticks(3)
	same(_solid(lift), lift.global_transform, "paused")


func test_a_bad_setting_gets_one_message_and_the_game_goes_on():
	var mistakes = [
		["period", 0.0, "period is 0"],
		["period", NAN, "period is NaN"],
		["wait_time", 2.0, "leaves no time to move"],
		["end", Vector2(NAN, 0), "not finite"],
		["phase", INF, "phase is inf"],
		["path", ^"Nowhere", "there is no Path2D at"],
		["animation_player", ^"Nowhere", "AnimationPlayer is gone"],
	]
	for mistake in mistakes:
		var lift = await _lift("even")
		await spawn()
		var good = lift.get(mistake[0])
		expect_message(mistake[2])
		lift.set(mistake[0], mistake[1])
		await ticks(2)
		var place = lift.position
		await ticks(10)
		check(lift.position == place and hero.is_on_floor(), "it stands, with %s" % [mistake])
		lift.set(mistake[0], good)
		await ticks(2)
		check(lift.position.x > place.x, "it goes on once that is mended")


func test_a_bad_time_a_freed_path_and_a_failing_script_get_one_message_each():
	var lift = await _lift("path")
	expect_message("time is NaN")
	lift.time = NAN
	expect_message("step() was given")
	lift.step(-1)
	expect_message("there is no Path2D at")
	lift.get_node("Path").free()
	await ticks(10)
	check(lift.position.is_finite() and is_finite(lift.time), "finite")

	lift = level.box(DECK, {}, Failing.new())
	expect_message("Out of bounds")
	expect_message("_pose_at() failed")
	await seconds(1.0)
	near(lift.position.x, 30, 1.1, "it stays where the script failed")


func _lift(kind, properties = {}, end = Vector2(120, 0)):
	await stage({kind = kind})
	return Lifts.add(level, kind, DECK, end, 4.0, {properties = properties})


func _solid(lift):
	return PhysicsServer2D.body_get_state(lift.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)
