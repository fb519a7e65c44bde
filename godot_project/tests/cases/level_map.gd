extends "../support/mapping.gd"
## What the map finds.

const HOME = Rect2(-64, 0, 128, 32)
const FAR = Rect2(320, 0, 96, 32)


func test_is_exact_at_the_top_of_a_jump():
	for changes in Setups.RATES + [{angle = 90.0}, {angle = 180.0, offset = Vector2(0, -16)}]:
		for one_way in [false, true]:
			await on_grounds([HOME], {}, changes)
			level.box(Rect2(32, -47, 32, 4 if one_way else 47), {one_way = one_way})
			level.box(Rect2(-64, -50, 32, 4 if one_way else 50), {one_way = one_way})
			var high_alone = level.get_child(-2)
			high_alone.collision_layer = 0
			map.bake()
			check(not reaches(Vector2(-40, -50)), "50 px")
			high_alone.collision_layer = 1
			map.bake()
			check(reaches(Vector2(48, -47)), "47 px")
			check_replay(Vector2(48, -47))


func test_is_exact_at_the_end_of_a_leap_and_counts_coyote_time():
	for coyote_time in [0.0, 0.1]:
		await on_grounds([Rect2(-128, 0, 192, 32)], {coyote_time = coyote_time})
		var preview = RustPlatformerPreview.new()
		hero.add_child(preview)
		var widest = preview.measure_gaps().values().max()
		var far = level.box(Rect2(64 + widest - 4, 0, 64, 32))
		map.bake()
		check(reaches(Vector2(96 + widest, 0)), "a gap of %s" % (widest - 4))
		var leap = map.get_route(hero.global_position, standing(Vector2(96 + widest, 0)))[0]
		check(leap.slack_ms <= 50, "a tight leap has %s ms" % leap.slack_ms)
		far.position.x += 8
		map.bake()
		check(not reaches(Vector2(96 + widest, 0)), "a gap of %s" % (widest + 4))


func test_slack_is_the_time_within_which_a_real_press_works():
	await on_grounds([Rect2(-128, 0, 192, 32), Rect2(192, 0, 96, 32)], {auto_step = false})
	hero.input_source = RustPlatformer.INPUT_MANUAL
	hero.step(1.0 / 60)
	map.bake()
	var leap = map.get_route(hero.global_position, standing(Vector2(240, 0)))[0]
	var working = 0
	for press in 60:
		hero.teleport(leap.points[0])
		for tick in range(-3, 110):
			hero.input_move.x = float(tick >= 0 and feet().x < 230)
			hero.input_jump = tick >= press
			hero.step(1.0 / 60)
		working += int(hero.is_on_floor() and feet().x > 180)
	check(working in range(2, 12), "the leap is neither frame-perfect nor easy")
	near(leap.slack_ms, working * 1000 / 60.0, 1.0, "slack")


func test_uses_each_move_that_is_on_and_says_which_are_needed():
	var cases = {
		air_jump = [{max_air_jumps = 1}, [Rect2(32, -80, 32, 80)], Vector2(48, -80)],
		dash = [{dash_enabled = true}, [Rect2(256, 0, 64, 32)], Vector2(288, 0)],
		run = [{run_button_speed = 400.0}, [Rect2(256, 0, 64, 32)], Vector2(288, 0)],
		ledge_grab = [{ledge_grab_enabled = true}, [Rect2(32, -64, 32, 64)], Vector2(48, -64)],
		wall_jump =
		[
			{wall_jump_enabled = true},
			[Rect2(32, -192, 32, 192), Rect2(-64, -256, 32, 256)],
			Vector2(48, -192)
		],
		crouch =
		[
			{crouch_enabled = true},
			[Rect2(64, 0, 128, 32), Rect2(64, -208, 64, 192)],
			Vector2(160, 0)
		],
	}
	for ground in ["box", "tiles"]:
		for move in cases:
			var properties = cases[move][0].merged({input_source = RustPlatformer.INPUT_MANUAL})
			properties.climb_enabled = true
			await on_grounds([HOME] + cases[move][1], properties, {ground = ground})
			map.bake()
			same(Array(map.get_needed_moves(standing(cases[move][2]))), [str(move)], "needed")
			check_replay(cases[move][2])


func test_climbs_ladders_drops_through_platforms_and_walks_slopes():
	for changes in [{}, {ground = "tiles", shape = "capsule"}, {rate = 30, size = Vector2(40, 90)}]:
		await on_grounds([HOME], {climb_enabled = true}, changes)
		level.zone(Rect2(32, -256, 16, 256), {climbable = true})
		level.ground(Rect2(-64, -256, 128, 4), {one_way = true})
		level.hills([Vector2(-400, -100), Vector2(-300, -100), Vector2(-64, 0)])
		await ticks(2)
		map.bake()
		for place in [Vector2(-32, -256), Vector2(-350, -100), Vector2(-20, 0)]:
			check_replay(place)
		check(map.can_reach(standing(Vector2(40, -128)), standing(Vector2.ZERO)), "from a rung")


func test_stops_on_ice_and_rides_springs_wind_and_conveyors():
	var zones = {zones_enabled = true}
	await on_grounds([HOME, Rect2(96, -160, 64, 16)], zones)
	level.zone(Rect2(48, -8, 16, 8), {launch_height = 190.0})
	map.bake()
	check_replay(Vector2(128, -160))

	await on_grounds([HOME, FAR], zones)
	level.zone(Rect2(80, -200, 220, 300), {wind = Vector2(400, 0)})
	map.bake()
	check_replay(Vector2(368, 0))
	check(not reaches(Vector2.ZERO, Vector2(368, 0)), "back against the wind")

	await on_grounds([HOME])
	level.box(Rect2(128, 0, 200, 32), {meta = {traction = 0.1}})
	level.box(Rect2(400, 0, 100, 32)).constant_linear_velocity = Vector2(-80, 0)
	level.box(Rect2(560, 0, 64, 32))
	map.bake()
	for place in [Vector2(300, 0), Vector2(590, 0), Vector2.ZERO]:
		check_replay(place)


func test_goes_round_hazards_and_never_through():
	for ground in ["box", "tiles"]:
		await on_grounds([Rect2(-64, 0, 320, 32)], {zones_enabled = true}, {ground = ground})
		level.zone(Rect2(64, -16, 32, 16), {hazard = true})
		level.zone(Rect2(192, -256, 16, 256), {hazard = true})
		hero.zones_enabled = ground == "box"
		map.bake()
		check(not reaches(Vector2(240, 0)) and not reaches(Vector2(80, 0)), "past or in a hazard")
		hero.zones_enabled = true
		map.bake()
		check_replay(Vector2(140, 0))


func test_plays_a_games_own_moves():
	await on_grounds([HOME, Rect2(320, 48, 96, 32)])
	var glide = RustPlatformerGlide.new()
	glide.name = "Glide"
	hero.add_child(glide)
	map.bake()
	same(Array(map.get_needed_moves(standing(Vector2(368, 48)))), ["Glide"], "needed")
	check_replay(Vector2(368, 48))

	await on_grounds([HOME, Rect2(64, -128, 64, 160)], {input_source = RustPlatformer.INPUT_MANUAL})
	var climb = RustPlatformerWallClimb.new()
	climb.action = &"tune"
	hero.add_child(climb)
	map.bake()
	check_replay(Vector2(96, -128))

	await on_grounds([HOME, Rect2(288, 0, 96, 32)])
	var rope = level.area(Rect2(168, -208, 16, 208), {meta = {rope = true}})
	rope.position.y -= 104
	rope.get_child(0).position.y = 104
	hero.add_child(RustPlatformerRopeSwing.new())
	map.bake()
	check_replay(Vector2(336, 0))


func test_a_point_in_the_air_is_reached_when_the_body_can_touch_it():
	await on_grounds([HOME])
	map.bake()
	check(map.can_reach(hero.global_position, Vector2(5, -79)), "a pixel under the head's top")
	check(not map.can_reach(hero.global_position, Vector2(5, -82)), "two over it")
	check(map.can_reach(hero.global_position, Vector2(140, -30)), "over the pit")
	check(not map.can_reach(hero.global_position, Vector2(260, -30)), "far over the pit")


func test_maps_on_from_ground_that_the_start_does_not_lead_to():
	await on_grounds([HOME, Rect2(96, -200, 64, 16)])
	map.bake()
	check(not reaches(Vector2(128, -200)), "up")
	check(reaches(Vector2.ZERO, Vector2(128, -200)), "down")
	check(not reaches(Vector2(128, -200)), "up, once that is mapped")


func test_moving_bodies_are_left_out_and_a_link_stands_for_them():
	await on_grounds([HOME, FAR])
	var lift = level.lift(Rect2(150, 0, 80, 8))
	map.bake()
	same(Array(map.get_left_out()), [lift], "left out")
	check(not reaches(Vector2(368, 0)), "over the lift")
	var way = link(Vector2(60, 0), Vector2(340, 0))
	check(map.is_stale(), "stale after a new link")
	map.bake()
	same(map.get_route(hero.global_position, standing(Vector2(368, 0)))[0].link, way, "the route")
	check(not reaches(Vector2.ZERO, Vector2(368, 0)), "back")
	way.bidirectional = true
	map.bake()
	check(reaches(Vector2.ZERO, Vector2(368, 0)), "back, both ways")
	way.enabled = false
	map.bake()
	check(not reaches(Vector2(368, 0)), "with the link off")


func test_finds_soft_locks_lost_pickups_and_sequence_breaks():
	var pit = Rect2(64, 128, 96, 32)
	await on_grounds([HOME, pit, Rect2(160, 0, 96, 160)], {dash_enabled = true})
	map.goal = map.get_path_to(marker(Vector2(220, -16), "Exit"))
	map.goal_needs = ["dash"]
	marker(Vector2(0, -60), "Near").add_to_group("pickups")
	marker(Vector2(0, -120), "Far").add_to_group("pickups")
	map.bake()
	var problems = map.find_problems()
	same(problems.size(), 3, "problems")
	check("should need dash, and is reachable without it" in problems[0].message, "a break")
	check("soft lock" in problems[1].message, "a soft lock")
	near(problems[1].position.y, pit.position.y, 1.0, "its place")
	check('Far" cannot be touched' in problems[2].message, "a pickup")
	level.get_node("Exit").position.y = -300
	map.goal_needs = ["dsh"]
	problems = map.find_problems()
	check("which is no move" in problems[0].message, "a misspelt move")
	check('Exit" cannot be reached' in problems[1].message, "the goal")
