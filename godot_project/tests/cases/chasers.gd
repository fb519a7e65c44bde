extends "../support/mapping.gd"
## Navigators as enemies. TRIP_SEED and TRIP_COUNT lengthen the test of fresh trips.

const Lifts = preload("../support/lifts.gd")
const TICK = 1.0 / 60.0
const STAIRS = [Rect2(-64, 0, 128, 32), Rect2(128, -32, 64, 32), Rect2(256, -64, 64, 32)]
## On these it stands at the start of a jump before it has tried out every leap. On the last, a
## long tick takes it down past the edge that it runs for.
const HARD_TRIPS = [9181, 9345, 9653, 9723, 60842]
const TOP = Vector2(288, -64)

var _random = RandomNumberGenerator.new()


func test_a_trip_takes_little_longer_than_a_scripted_players():
	var ratios = []
	for level_seed in 12:
		var grounds = await _course(level_seed, false)
		var end = Vector2(grounds[-1].get_center().x, grounds[-1].position.y)
		var start = hero.snapshot
		var by_script = _play_by_script(grounds)
		hero.snapshot = start
		var navigator = navigator_for(hero)
		navigator.target_position = standing(end)
		var taken = 0
		while taken < 3000 and not (feet().x > end.x - 32 and hero.is_on_floor()):
			hero.step(TICK)
			taken += 1
		ratios.append(snappedf(float(taken) / by_script, 0.01))
	print("  ", ratios)
	check(ratios.max() <= 1.15, str(ratios))


## CASES 107.
func test_fresh_trips_arrive_at_any_speed_by_lift_and_after_a_knock():
	var first = int(OS.get_environment("TRIP_SEED"))
	var count = int(OS.get_environment("TRIP_COUNT")) if OS.has_environment("TRIP_COUNT") else 30
	for trip in range(first, first + count) + HARD_TRIPS:
		var grounds = await _course(trip, trip % 3 == 0)
		var pace = [0.25, 0.5, 0.9, 1.0, 1.5, 2.0, _random.randf_range(0.25, 2.0)][trip % 7]
		verdict.context = "on trip %d, at the speed %s" % [trip, pace]
		var end = Vector2(grounds[-1].get_center().x, grounds[-1].position.y)
		var navigator = navigator_for(hero)
		navigator.target_position = standing(end)
		var lifts = level.find_children("*", "RustPlatformerLift", false, false)
		var knock_at = grounds[_random.randi_range(1, 4)].get_center().x if trip % 2 else INF
		hero.auto_step = trip % 5 == 0
		lifts.map(func(lift): lift.auto_step = hero.auto_step)
		Engine.time_scale = pace if hero.auto_step else 1.0
		for tick in 60 * 60 / pace:
			if hero.auto_step:
				await ticked
			else:
				(lifts + [hero]).map(func(node): node.step(TICK * pace))
			if feet().x > knock_at and hero.is_on_floor():
				knock_at = INF
				hero.launch(Vector2(-70, -200), 0.2)
			if not navigator.is_navigating():
				break
		near(feet(), end, 1.0, "where it ended")
		if (trip - first) % 100 == 99:
			print("  %d trips" % (trip - first + 1))


## CASES 108.
func test_a_faster_chaser_touches_a_runner():
	await on_grounds([Rect2(-64, 0, 2400, 32)], {speed = 300.0, collision_layer = 0})
	var prey = _runner(Vector2(100, 0), 250.0)
	map.bake()
	var navigator = navigator_for(hero)
	navigator.target_node = navigator.get_path_to(prey)
	await until(func(): return heard("target_reached").size() > 0, "the catch", 5.0)
	near(hero.position.x, prey.position.x, setup.size.x, "it touches")
	near(prey.velocity.x, 250, 0.1, "the runner's speed")


func test_it_comes_as_near_as_it_can_and_waits():
	for approaches in [false, true]:
		await on_grounds(STAIRS + [Rect2(400, -200, 64, 16)])
		map.bake()
		var navigator = navigator_for(hero)
		navigator.approaches_unreachable = approaches
		var prey = marker(standing(Vector2(430, -200)), "Prey")
		navigator.target_node = navigator.get_path_to(prey)
		await seconds(4.0)
		near(feet(), Vector2(320, -64) if approaches else Vector2.ZERO, 2, "where it waits")
		same([heard("target_unreachable").size(), hero.velocity], [1, Vector2.ZERO], "told once")
		prey.position = standing(Vector2(-40, 0))
		await until(func(): return heard("target_reached").size() > 0, "going on", 6.0)


func test_it_plans_again_when_a_door_shuts_and_goes_on_when_one_opens():
	await on_grounds([Rect2(-64, 0, 640, 32), Rect2(200, -40, 48, 8), Rect2(280, -80, 64, 8)])
	map.bake()
	var navigator = navigator_for(hero)
	navigator.target_position = standing(Vector2(500, 0))
	await ticks(20)
	level.box(Rect2(320, -72, 16, 72))
	await until(func(): return heard("target_reached").size() > 0, "the way over it", 20.0)
	var door = level.box(Rect2(400, -300, 16, 300))
	navigator.target_node = navigator.get_path_to(marker(standing(Vector2(360, 0)), "Prey"))
	await until(func(): return heard("target_unreachable").size() > 0, "being shut in", 20.0)
	door.free()
	await until(func(): return heard("target_reached").size() > 1, "going through", 20.0)


func test_it_gives_up_at_a_door_that_shuts_between_two_jumps():
	await on_grounds([Rect2(-64, 0, 128, 32), Rect2(128, 0, 128, 32), Rect2(320, 0, 128, 32)])
	map.frame_budget_ms = 1000
	map.bake()
	var navigator = navigator_for(hero)
	navigator.target_position = standing(Vector2(400, 0))
	await until(func(): return not hero.is_on_floor(), "the first jump")
	level.box(Rect2(200, -300, 16, 300))
	await until(func(): return heard("target_unreachable").size() == 1, "giving up", 2.0)


func test_a_pack_keeps_its_spacing():
	await on_grounds(STAIRS + [Rect2(320, -64, 320, 32)], {collision_layer = 0})
	map.bake()
	var prey = marker(standing(Vector2(600, -64)), "Prey")
	var pack = _pack_after(prey, 5, 24)
	await seconds(10.0)
	var places = pack.map(func(body): return body.position.x)
	places.sort()
	near(places[-1], 600, 1, "the first")
	range(4).map(func(index): near(places[index + 1] - places[index], 24, 1, "a gap"))


func test_a_crowd_against_a_wall_gets_away():
	await on_grounds([Rect2(-32, 0, 900, 32), Rect2(-48, -200, 16, 232)], {collision_layer = 0})
	map.bake()
	var prey = marker(standing(Vector2(800, 0)), "Prey")
	var pack = _pack_after(prey, 12, 14)
	for index in pack.size():
		pack[index].position.x = -32 + setup.size.x / 2 + 0.1 + index * 0.3
	await seconds(12.0)
	var places = pack.map(func(body): return roundi(body.position.x))
	check(places.min() > 600, str(places))


func test_a_reaction_time_delays_the_turn():
	var delays = []
	for reaction_time in [0.0, 0.5]:
		await on_grounds([Rect2(-400, 0, 800, 32)])
		map.bake()
		var navigator = navigator_for(hero)
		navigator.reaction_time = reaction_time
		var prey = marker(standing(Vector2(300, 0)), "Prey")
		navigator.target_node = navigator.get_path_to(prey)
		await ticks(35)
		prey.position.x = -300
		delays.append((await sample(1.0, func(): return hero.input_move.x < 1)).find(true))
	check(delays[0] <= 1 and delays[1] >= 29 and delays[1] <= 35, str(delays))


func test_a_pack_rewinds():
	await on_grounds([Rect2(-400, 0, 800, 32)], {collision_layer = 0, auto_step = false})
	map.bake()
	var prey = marker(standing(Vector2(300, 0)), "Prey")
	var pack = _pack_after(prey, 3, 24)
	var play = func():
		range(40).map(func(_tick): pack.map(func(body): body.step(TICK)))
		return pack.map(func(body): return body.snapshot)
	var start = play.call()
	var end = play.call()
	range(3).map(func(index): pack[index].snapshot = start[index])
	check(play.call() == end and start != end, "the same again")


func test_it_boards_a_lift_to_catch_a_rider():
	await on_grounds([Rect2(-200, 0, 200, 32)])
	var lift = Lifts.add(level, "eased", Rect2(4, 0, 96, 8), Vector2(0, -200), 5.0)
	await ticks(2)
	map.bake()
	var prey = marker(standing(Vector2(80, 0)), "Prey")
	prey.reparent(lift)
	hero.teleport(standing(Vector2(-150, 0)))
	var navigator = navigator_for(hero)
	navigator.target_node = navigator.get_path_to(prey)
	await until(func(): return heard("target_reached").size() > 0, "the catch", 15.0)
	near(hero.global_position, prey.global_position, 12.0, "where it is")


func test_it_rewinds_with_its_plan():
	for level_seed in 4:
		var grounds = await _course(level_seed, true)
		var lift = level.find_children("*", "RustPlatformerLift", false, false)[0]
		lift.auto_step = false
		navigator_for(hero).target_position = standing(grounds[-1].position + Vector2(40, 0))
		var run = []
		for tick in 700:
			run.append([lift.time, hero.snapshot, hero.position])
			[lift, hero].map(func(node): node.step(TICK))
		var astray = []
		for start in range(0, 660, 7):
			lift.time = run[start][0]
			hero.snapshot = run[start][1]
			range(30).map(func(_tick): [lift, hero].map(func(node): node.step(TICK)))
			astray += [start] if hero.snapshot != run[start + 30][1] else []
		same(astray, [], "starts from which it went another way")
		check(run[-1][2].x > 500, "it got on")


## Platforms with gaps and steps between them, each of which a full jump from the edge clears.
func _course(level_seed, has_lift):
	_random.seed = level_seed
	var grounds = [Rect2(-64, 0, 160, 32)]
	var ferry
	for index in 6:
		var gap = _random.randi_range(24, 72)
		var top = grounds[-1].position.y + _random.randi_range(-28, 40)
		if has_lift and index == 2:
			ferry = Rect2(grounds[-1].end.x + 8, grounds[-1].position.y, 64, 8)
			gap = 320
		grounds.append(Rect2(grounds[-1].end.x + gap, top, _random.randi_range(140, 220), 32))
	var feels = [
		{}, {acceleration = 900.0, air_control = 0.7}, {easing = RustPlatformer.EASING_INSTANT}
	]
	var properties = {auto_step = false, input_source = RustPlatformer.INPUT_MANUAL}
	var changes = {shape = ["rectangle", "capsule"][level_seed % 2]}
	await on_grounds(grounds, properties.merged(feels[level_seed / 2 % 3]), changes)
	if has_lift:
		Lifts.add(level, "eased", ferry, Vector2(240, 0), _random.randf_range(4.0, 6.0))
	await ticks(2)
	range(3).map(func(_tick): hero.step(TICK))
	map.bake()
	return grounds


## It holds right, and jumps at each edge. Returns the ticks that it took.
func _play_by_script(grounds):
	hero.input_move = Vector2.RIGHT
	for tick in 3000:
		var is_at_edge = grounds.any(func(rect): return absf(rect.end.x - feet().x) < 4)
		hero.input_jump = (hero.is_on_floor() and is_at_edge) or hero.velocity.y < 0
		hero.step(TICK)
		if feet().x > grounds[-1].get_center().x - 32 and hero.is_on_floor():
			hero.input_move = Vector2.ZERO
			return tick + 1
	check(false, "the scripted player arrived")
	return 1


func _pack_after(prey, count, spacing):
	var pack = range(count).map(func(_index): return hero.duplicate(0))
	for body in pack:
		level.add_child(body)
		var navigator = navigator_for(body)
		navigator.spacing = spacing
		navigator.target_node = navigator.get_path_to(prey)
	return pack


func _runner(place, pace):
	var prey = level.place(RustPlatformer.new(), place)
	prey.input_source = RustPlatformer.INPUT_MANUAL
	prey.collision_layer = 0
	prey.speed = pace
	prey.input_move = Vector2.RIGHT
	return prey
