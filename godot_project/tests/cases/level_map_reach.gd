extends "../support/mapping.gd"
## Ways that a player would find, and why there is none.

const HEAVY = preload("res://addons/rust_platformer/presets/heavy.tres")
const DEFAULT_JUMP = {speed = 300.0, jump_height = FULL_JUMP}
const HOME = Rect2(-192, 0, 256, 32)


func test_lands_on_a_narrow_platform_at_any_distance():
	for gap in range(200, 264, 8):
		await on_grounds([HOME, Rect2(64 + gap, 0, 48, 32)], DEFAULT_JUMP)
		map.bake()
		check_replay(Vector2(88 + gap, 0))


func test_a_heavy_character_crosses_a_block_wherever_that_is():
	for place in 20:
		var block = Rect2(96 + place * 7, -32, 32, 32)
		await on_grounds([Rect2(-64, 0, 512, 32), block], {shared_tuning = HEAVY})
		map.bake()
		check(reaches(Vector2(400, 0)), "a block at %s" % block.position.x)


func test_climbs_a_zigzag_of_planks():
	await on_grounds([HOME], DEFAULT_JUMP)
	for plank in 6:
		level.box(Rect2(plank % 2 * 144 - 100, -64 - 64 * plank, 64, 4), {one_way = true})
	map.bake()
	check_replay(Vector2(76, -384))


func test_finds_a_hatch_in_a_thick_floor_wherever_that_is():
	for x in range(-150, -18, 11):
		var floors = [HOME, Rect2(x - 400, -96, 400, 32), Rect2(x + 32, -96, 400, 32)]
		await on_grounds(floors, {jump_height = 110.0}, {size = Vector2(21.5, 62)})
		level.box(Rect2(x, -96, 32, 4), {one_way = true})
		map.bake()
		check_replay(Vector2(x + 64, -96))


func test_keeps_its_speed_over_pillars():
	var grounds = [Rect2(-400, 0, 464, 32), Rect2(64 + 176 * 5 + 48 * 4, 0, 300, 32)]
	for pillar in 4:
		grounds.append(Rect2(240 + pillar * 224, 0, 48, 200))
	await on_grounds(grounds, DEFAULT_JUMP.merged({acceleration = 300.0}))
	map.bake()
	check_replay(Vector2(1300, 0))
	var route = map.get_route(standing(Vector2.ZERO), standing(Vector2(1300, 0)))
	check(route.size() < 5, "it did not stop on each pillar")


func test_starts_under_water_and_swims_for_a_long_time():
	var tunnel = [Rect2(-64, 32, 4300, 32), Rect2(-64, -112, 4100, 32), Rect2(-96, -112, 32, 176)]
	await on_grounds(tunnel + [Rect2(4140, -64, 96, 96)], {auto_step = false})
	level.area(Rect2(-64, -80, 4204, 112), {meta = {water = true}})
	hero.add_child(RustPlatformerSwim.new())
	map.bake()
	var inputs = map.get_route_inputs(hero.global_position, standing(Vector2(4200, -64)))
	check(inputs.size() > 30 * 60, "a swim of %d ticks" % inputs.size())
	check_replay(Vector2(4200, -64))


func test_the_change_that_a_nearest_miss_names_makes_the_goal_reachable():
	var places = [Vector2(260, 0), Vector2(330, 40), Vector2(100, -70), Vector2(280, -90)]
	var setups = [{}, {shape = "capsule"}, {angle = 90.0}]
	for changes in Setups.each(Setups.each(setups, "place", places), "is_ground", [true, false]):
		await on_grounds([HOME], {}, changes)
		var goal = marker(changes.place + Vector2(40, -16 if changes.is_ground else -40), "Exit")
		var ground = (
			level.box(Rect2(changes.place, Vector2(200, 16))) if changes.is_ground else null
		)
		goal.position.x += 140 * int(changes.is_ground)
		map.goal = map.get_path_to(goal)
		map.bake()
		var problem = map.find_problems()[0]
		check("The nearest miss is from" in problem.message, problem.message)
		same("the ground at" in problem.message, changes.is_ground, problem.message)
		var offset = problem.miss_offset.rotated(-level.rotation)
		check(
			"%d px too" % roundi(offset.abs()[offset.abs().max_axis_index()]) in problem.message,
			"its size"
		)
		for share in [0.5, 0.5]:
			check(not map.can_reach_goal(), "before the whole change of %s" % offset)
			for node in [goal, ground].filter(is_instance_valid):
				node.position += offset * share
		check(not "cannot be reached" in str(map.find_problems()), "after a change of %s" % offset)


func test_the_named_change_is_enough_after_a_run_down_a_slope():
	for changes in Setups.each([{}, {shape = "capsule"}], "x", [380, 395, 410]):
		await on_grounds([Rect2(-96, 0, 128, 32)], {}, changes)
		level.polygon([Vector2(32, 0), Vector2(128, 48), Vector2(128, 64), Vector2(32, 32)])
		var ground = level.box(Rect2(setup.x, 64, 200, 16))
		var goal = marker(Vector2(setup.x + 120, 48), "Exit")
		map.goal = map.get_path_to(goal)
		map.bake()
		var offset = map.find_problems()[0].miss_offset
		for node in [goal, ground]:
			node.position += offset
		check(not "cannot be reached" in str(map.find_problems()), "after a change of %s" % offset)


func test_the_nearest_miss_is_at_the_gap_that_blocks_the_way():
	var beyond = [Rect2(260, 0, 96, 32), Rect2(420, 0, 96, 32), Rect2(580, 0, 96, 32)]
	var decoy = Rect2(-192, -52, 32, 52)
	for last_gap in [0, 300]:
		await on_grounds([HOME, decoy, Rect2(740 + last_gap, 0, 96, 32)] + beyond)
		map.goal = map.get_path_to(marker(Vector2(800 + last_gap, -16), "Exit"))
		map.bake()
		var problem = map.find_problems()[0]
		near(problem.miss_position, Vector2(260, 0), 10, "what is missed")
		near(problem.miss_from, Vector2(64, 0), 12, "where from")
		check("too far to the right" in problem.message, problem.message)


func test_a_goal_that_needs_a_tighter_press_than_is_allowed_is_a_problem():
	await on_grounds([HOME, Rect2(204, 0, 96, 32)])
	map.goal = map.get_path_to(marker(Vector2(280, -16), "Exit"))
	map.bake()
	var slack = map.get_route(hero.global_position, standing(Vector2(280, 0)))[0].slack_ms
	check(slack < 150, "the jump is tight")
	map.min_slack_ms = slack
	same(map.find_problems(), [], "with just its slack")
	map.min_slack_ms = 200
	check("needs a press within" in str(map.find_problems()), "with more")
	level.box(Rect2(110, 0, 40, 8))
	same(map.find_problems(), [], "with an easy way too")
	marker(Vector2(-316, -58), "Coin").add_to_group("pickups")
	check('Coin" needs a press within' in map.find_problems()[0].message, "a pickup")


func test_falls_and_pits_with_no_goal_are_only_notes():
	var walls = [Rect2(-224, -200, 32, 232), Rect2(32, 32, 32, 128), Rect2(160, -20, 32, 180)]
	await on_grounds([HOME, Rect2(64, 128, 96, 32)] + walls)
	map.bake()
	same(map.find_problems(), [], "problems")
	var notes = map.find_notes()
	same(notes.size(), 2, "notes")
	check("fall out" in notes[0].message and notes[0].position.x > 190, "past the far wall")
	check("no way back" in notes[1].message and notes[1].position.y > 127, "the pit")


func test_a_link_that_is_off_the_ground_is_a_problem():
	await on_grounds([HOME, Rect2(600, 0, 96, 32)])
	link(Vector2(0, -200), Vector2(640, 0)).name = "High"
	link(Vector2(20, 0), Vector2(900, 0)).name = "Short"
	link(Vector2(640, 0), Vector2(0, 0)).name = "Unreached"
	map.bake()
	var problems = map.find_problems()
	same(
		problems.map(func(problem): return problem.position),
		[Vector2(900, 0), Vector2(0, -200)],
		"ends"
	)
	check('Short" leads nowhere' in problems[0].message, problems[0].message)


func test_can_reach_goal_answers_as_a_bake_does_and_makes_no_map():
	await stage()
	var answers = []
	for room_seed in [1, 3, 4, 5, 7]:
		var trial = load("res://bench/room_trial.gd").new(room_seed)
		add_child(trial)
		await ticks(2)
		answers.append(trial.map.can_reach_goal())
		same([trial.map.data, trial.map.bake_progress], [null, 0.0], "no map")
		trial.map.bake()
		same(answers[-1], trial.is_goal_on_map(), "room %d" % room_seed)
		trial.free()
	check(true in answers and false in answers, "both answers")
	await on_grounds([HOME])
	expect_message("needs a goal")
	check(not map.can_reach_goal(), "with no goal")


func test_names_no_distance_where_a_hazard_is_in_the_way():
	for width in [288, 304, 336]:
		await on_grounds([Rect2(-160, 0, 224 + width, 16), Rect2(64 + width, 0, 160, 16)])
		level.area(Rect2(64, -16, width, 16), {meta = {hazard = true}})
		map.goal = map.get_path_to(marker(Vector2(190 + width, -16), "Exit"))
		map.bake()
		var problem = map.find_problems()[0]
		check("a hazard" in problem.message, problem.message)
		same(problem.miss_offset, Vector2.ZERO, "the offset")
