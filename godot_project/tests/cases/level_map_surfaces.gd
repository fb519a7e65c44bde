extends "../support/mapping.gd"
## The level map on ice, conveyors and springs, and under hazards. The variables MAP_SEED and
## MAP_CASES repeat or lengthen the generated run.

const SURFACES = [
	{},
	{},
	{meta = {traction = 0.1}},
	{meta = {traction = 0.4}},
	{velocity = Vector2(80, 0)},
	{velocity = Vector2(-80, 0)}
]


func test_every_route_over_ice_and_conveyors_arrives():
	var first = int(OS.get_environment("MAP_SEED"))
	var count = int(OS.get_environment("MAP_CASES")) if OS.has_environment("MAP_CASES") else 16
	var reached = 0
	for case_seed in range(first, first + count):
		var places = await _on_strips(case_seed)
		var start = hero.snapshot
		map.bake()
		for place in places.filter(reaches):
			reached += 1
			hero.snapshot = start
			events.clear()
			check_replay(place)
	print("  %d routes" % reached)
	check(reached > count, "too few were reached to tell")


func test_stops_just_past_the_end_of_a_conveyor():
	for ground in ["box", "tiles"]:
		await on_grounds([Rect2(-96, 0, 128, 16), Rect2(96, 0, 96, 16)], {}, {ground = ground})
		_strip(Rect2(32, 0, 64, 16), {velocity = Vector2(80, 0)})
		await ticks(2)
		var start = hero.snapshot
		map.bake()
		for x in [94.0, 95.5, 96.5, 97.0, 99.0, 102.0]:
			hero.snapshot = start
			check_replay(Vector2(x, 0))


func test_walks_up_a_slope_at_the_end_of_a_conveyor_beyond_ice():
	await on_grounds([Rect2(-96, 0, 128, 16)])
	_strip(Rect2(32, 0, 32, 16), {meta = {traction = 0.1}})
	_strip(Rect2(64, 0, 64, 16), {velocity = Vector2(80, 0)})
	level.polygon([Vector2(128, 0), Vector2(192, -64), Vector2(192, 16), Vector2(128, 16)])
	await ticks(2)
	map.bake()
	check_replay(Vector2(126, -6))


func test_crawls_under_a_hazard_just_when_it_can_crouch_low_enough():
	for changes in Setups.each(Setups.each([{}], "width", [8, 160]), "gap", [20, 12]):
		var properties = {crouch_enabled = true, crouch_height = 16.0, zones_enabled = true}
		await on_grounds([Rect2(-96, 0, 600, 32)], properties, changes)
		level.zone(Rect2(100, -400, setup.width, 400 - setup.gap), {hazard = true})
		map.goal = map.get_path_to(marker(Vector2(400, -8), "Goal"))
		same(map.can_reach_goal(), setup.gap > 16, "the quick answer")
		map.bake()
		same(map.find_problems().is_empty(), setup.gap > 16, "no problems")
		if setup.gap > 16:
			check_replay(Vector2(400, 0))


func test_the_quick_answer_is_a_bakes_over_a_chain_of_springs():
	var answers = []
	for step in [80, 96, 208]:
		var properties = {speed = 110.0, jump_height = 40.0, zones_enabled = true}
		var far_bank = Rect2(64 + step * 3, 0, 96, 32)
		await on_grounds([Rect2(-96, 0, 128, 32), far_bank], properties, {step = step})
		for index in 3:
			level.zone(Rect2(64 + step * index, 0, 32, 16), {launch_height = 130.0})
		map.goal = map.get_path_to(marker(far_bank.position + Vector2(48, -8), "Goal"))
		await ticks(2)
		answers.append(map.can_reach_goal())
		map.bake()
		same(answers[-1], reaches(far_bank.position + Vector2(48, 0)), "the quick answer")
	check(true in answers and false in answers, "both answers were given: %s" % [answers])


## Only the last and dearest step of a bake finds this way.
func test_the_quick_answer_finds_a_way_over_springs_between_spikes():
	var grounds = [Rect2(-24, 0, 48, 16), Rect2(296, 0, 48, 16), Rect2(-24, 16, 368, 16)]
	var properties = {speed = 110.0, jump_height = 40.0, zones_enabled = true}
	await on_grounds(grounds, properties, {size = Vector2(12, 24)})
	level.zone(Rect2(24, 0, 32, 16), {hazard = true})
	for x in [56, 136, 216]:
		level.zone(Rect2(x, 0, 32, 16), {launch_height = 130.0})
		level.zone(Rect2(x + 32, 0, 48, 16), {hazard = true})
	map.goal = map.get_path_to(level.area(Rect2(330, -14, 12, 12)))
	await ticks(2)
	check(map.can_reach_goal(), "the quick answer")


## Lays strips of each surface in a row, some with a pit of spikes between. Returns a place on each.
func _on_strips(case_seed):
	var random = RandomNumberGenerator.new()
	random.seed = case_seed
	var changes = {
		case_seed = case_seed,
		ground = ["box", "tiles"][random.randi() % 2],
		shape = ["rectangle", "capsule"][random.randi() % 2]
	}
	var properties = {speed = random.randf_range(130, 260), zones_enabled = true}
	await on_grounds([Rect2(-64, 0, 96, 16)], properties, changes)
	var places = []
	var x = 32
	for index in 5:
		var gap = 32 * random.randi_range(0, 2)
		var top = 16 * random.randi_range(-1, 1) if gap > 0 else places.back().y if places else 0
		var rect = Rect2(x + gap, top, 16 * random.randi_range(3, 7), 16)
		if gap > 0:
			level.zone(Rect2(x, 32, gap, 16), {hazard = true})
		_strip(rect, SURFACES[random.randi() % SURFACES.size()])
		places.append(Vector2(rect.get_center().x, top))
		x = rect.end.x
	await ticks(2)
	return places


func _strip(rect, surface):
	var ground = level.ground(rect, surface)
	if ground is StaticBody2D:
		ground.constant_linear_velocity = surface.get("velocity", Vector2.ZERO)
