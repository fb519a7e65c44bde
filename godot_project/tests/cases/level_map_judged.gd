extends "../support/case.gd"
## The level map against an outside judge, on generated cases. The variables MAP_SEED and MAP_CASES
## repeat or lengthen a run.

const Puzzle = preload("../support/puzzle.gd")
const Sweep = preload("../support/sweep.gd")
## How many ways the judge draws at random, after its sweep, before it agrees that there is none.
const RANDOM_WAYS = 250
## Late coyote jumps round an overhang, dashes back under a floor, ways over tall spikes, wall jumps
## in a hatch and off the target's own side, landings that must be braked for, and one on a corner.
const HARD_SEEDS = [
	1119,
	101376,
	103174,
	103854,
	204293,
	301818,
	304926,
	400409,
	404269,
	500107,
	701603,
	702653,
	703319,
	901361,
	902757,
	1000336,
	1000977,
	1001226,
	6000971,
	8000005,
	8002054
]
## On these a hair's breadth at the start decides when the body leaves the ground, or lands.
const FINE_SEEDS = [101137, 102088, 301904, 302914, 303871, 304299, 403544, 701925, 904040]
## On these it is the height at which the body hangs from a ledge.
const HANGING_SEEDS = [7000861, 7003129]
## Here a jump gets there from the last tick of coyote time, after a run down a slope.
const LATE_SEEDS = [3000796, 5001684]
## Here a long floor is cut just before the place.
const CUT_SEEDS = [1000860]
## Here a round body would get there only by a wall jump off the end of a one-way platform.
const NO_WALL_SEEDS = [704820, 804474, 804563]
## Here the place can only be touched in flight, and one such flight glances off a corner.
const GLANCING_SEEDS = [401569, 404409]


func test_misses_no_easy_way_and_every_route_arrives():
	await stage()
	var first = int(OS.get_environment("MAP_SEED"))
	var count = int(OS.get_environment("MAP_CASES")) if OS.has_environment("MAP_CASES") else 24
	var reached = 0
	for case_seed in range(first, first + count):
		reached += int(await _judge(case_seed))
		if (case_seed - first) % 250 == 249:
			print("  %d cases" % (case_seed - first + 1))
	print("  %d cases, of which the map reached %d" % [count, reached])
	check(reached > count / 4 and reached < count, "both answers were given")


func test_finds_and_replays_the_hardest_ways():
	await stage()
	for case_seed in HARD_SEEDS + FINE_SEEDS + HANGING_SEEDS + CUT_SEEDS:
		check(await _judge(case_seed), "it has no way to stand there in case %d" % case_seed)


func test_gives_no_route_that_turns_on_a_glance_or_on_the_end_of_a_slope():
	await stage()
	for case_seed in GLANCING_SEEDS + LATE_SEEDS:
		await _judge(case_seed)


func test_agrees_that_the_end_of_a_platform_gives_no_wall_jump():
	await stage()
	for case_seed in NO_WALL_SEEDS:
		check(not await _judge(case_seed), "it stands there in case %d" % case_seed)


func test_the_judge_finds_most_of_the_ways_that_the_map_does():
	await stage()
	var count = int(OS.get_environment("MAP_CASES")) if OS.has_environment("MAP_CASES") else 12
	var found = []
	for case_seed in count:
		var puzzle = await _open(case_seed)
		puzzle.map.bake()
		var route = puzzle.map.get_route(puzzle.hero.position, puzzle.place_on_target())
		if route.size() == 1 and route[0].slack_ms >= 50:
			found.append(Sweep.new(puzzle).find_way(RANDOM_WAYS) != null)
		puzzle.free()
	print("  it found %d of %d" % [found.count(true), found.size()])
	check(found.count(true) > found.size() * 0.75, "it is too weak to judge")


## Returns whether the map's route ends with the hero standing on the target.
func _judge(case_seed):
	var puzzle = await _open(case_seed)
	var start = puzzle.hero.position
	puzzle.map.bake()
	var stands = false
	if puzzle.map.can_reach(start, puzzle.place_on_target()):
		check(_arrives(puzzle), "its route did not arrive in case " + puzzle.description)
		# A route may only touch the place as it flies over. Then there must be no way to stand there.
		stands = puzzle.hero.is_on_floor() and puzzle.hero.velocity.length() < 5
	if not stands:
		var way = Sweep.new(puzzle).find_way(RANDOM_WAYS)
		check(way == null, "it missed %s in case %s" % [way, puzzle.description])
	puzzle.free()
	return stands


func _open(case_seed):
	var puzzle = Puzzle.new(case_seed)
	add_child(puzzle)
	await ticks(2)
	for tick in 3:
		puzzle.hero.step(Sweep.TICK)
	return puzzle


func _arrives(puzzle):
	var hero = puzzle.hero
	var hurts = []
	hero.touched_hazard.connect(hurts.append)
	for tick in puzzle.map.get_route_inputs(hero.position, puzzle.place_on_target()):
		for key in ["input_move", "input_jump", "input_dash", "input_run"]:
			hero.set(key, tick[key])
		hero.step(Sweep.TICK)
	var offset = hero.position - puzzle.place_on_target()
	var size = puzzle.level.setup.size
	var is_over = (
		absf(offset.x) < size.x / 2 + 1.1 and offset.y > -size.y / 2 - 1.1 and offset.y < 1.1
	)
	var stands = hero.is_on_floor() and hero.velocity.length() < 5
	return hurts.is_empty() and (offset.length() < 2 if stands else is_over)
