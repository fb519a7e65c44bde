extends "../support/case.gd"
## Any body, pushed any way, comes to rest where two surfaces meet.

const Watchman = preload("../support/watchman.gd")
const BODIES = Setups.ALL + Setups.ODD_BODIES
const PUSHES = [[], ["right"], ["left"], ["down"], ["right", "down"], ["left", "down"]]

var _random = RandomNumberGenerator.new()


func test_rests_between_any_two_slopes():
	await _try(_build_valley)


func test_rests_under_any_ceiling_that_meets_the_floor():
	await _try(_build_cave)


func test_rests_between_any_corner_and_overhang():
	await _try(_build_jaws)


## SOAK_TICKS lengthens it.
func _try(build):
	var first = int(OS.get_environment("SOAK_SEED"))
	for random_seed in range(first, first + _levels()):
		_random.seed = random_seed
		var changes = BODIES[random_seed % BODIES.size()].merged({SOAK_SEED = random_seed})
		await stage(changes.merged(Setups.DRIVES[random_seed % 4]))
		var start = build.call()
		await spawn(start, {crouch_enabled = true, crouch_height = height * 0.6})
		var watchman = Watchman.new(self, null)
		for push in PUSHES:
			push.map(hold)
			await _check_that_it_rests(watchman, push)
			push.map(release)


func _check_that_it_rests(watchman, push):
	events.clear()
	await seconds(0.8)
	check(heard("crushed").is_empty(), "crushed, pushing %s" % [push])
	events.clear()
	var before = feet()
	await seconds(0.3)
	check(not watchman.is_inside_solid_ground(), "in the ground at %s, pushing %s" % [feet(), push])
	if feet().distance_to(before) < 1:
		var signals = events.map(func(event): return event[0])
		check(signals.size() <= 2, "at %s, pushing %s: %s" % [feet(), push, signals.slice(0, 6)])
		check(hero.is_on_floor(), "hangs in the air at %s, pushing %s" % [feet(), push])


func _build_valley():
	var slants = [[0.0, 45.0, _random.randf_range(15, 80)], [45.0, _random.randf_range(15, 80)]]
	slants = slants.map(func(choice): return deg_to_rad(choice[_random.randi() % choice.size()]))
	var way = [-1, 1][_random.randi() % 2]
	var tops = [Vector2.UP.rotated(way * slants[0]), Vector2.UP.rotated(-way * slants[1])]
	for side in 2:
		var outside = Vector2([way, -way][side] * 999, 99)
		level.polygon([Vector2.ZERO, tops[side] * 900, outside, Vector2(0, 99)])
	var far = Vector2(half_width, height / 2).length() / sin((slants[0] + slants[1]) / 2) + 4
	return (tops[0] + tops[1]).normalized() * far + Vector2(0, height / 2)


func _build_cave():
	var rise = [0.0, _random.randf_range(-0.5, 0.9)][_random.randi() % 2]
	level.hills([Vector2(-900, 900 * rise), Vector2(900, -900 * rise)])
	var roof = Vector2(-1, rise).rotated(deg_to_rad(_random.randf_range(10, 80))).normalized()
	level.polygon([Vector2.ZERO, roof * 600, Vector2(300, -900)])
	var back = 30 + 2 * height / absf(roof.cross(Vector2(-1, rise).normalized()))
	return Vector2(-back, back * rise - half_width)


func _build_jaws():
	var step = _random.randf_range(2, height / 2)
	level.box(FLOOR)
	level.box(Rect2(0, -step, 200, step))
	var tip = Vector2(
		_random.randf_range(-2, 1) * half_width, -height - _random.randf() * step * 1.2
	)
	level.polygon([tip, tip + Vector2(55, -_random.randf_range(0, 40)), tip + Vector2(-35, -50)])
	return Vector2(-3 * half_width - 20, 0)


func _levels():
	return int(OS.get_environment("SOAK_TICKS")) / 1000 if OS.has_environment("SOAK_TICKS") else 38
