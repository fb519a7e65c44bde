extends RefCounted
## The judge of the level map: a sweep of inputs on the real character, in the real level. It shares
## nothing with the map's search. It looks for a way onto a puzzle's target on which each press
## works on three ticks in a row, which is 50 ms.

const TICK = 1.0 / 60.0
const WINDOW = 3
const NEVER = 9999

var ticks_played = 0
var _puzzle
var _hero
var _is_hurt = false
var _random = RandomNumberGenerator.new()
## The snapshot at each tick of a run along the first platform, for each of two directions.
var _runs = []


func _init(puzzle):
	_puzzle = puzzle
	_hero = puzzle.hero
	_random.seed = 1
	_hero.touched_hazard.connect(func(_hazard): _is_hurt = true)


## Returns the way, or null. It sweeps the press over every other tick of the run with the plain
## ways to fly, and then tries `extra` ways that it draws at random.
func find_way(extra):
	_runs = [_run(1), _run(-1)]
	for press in range(_runs[0].size() - 1, maxi(_runs[0].size() - 40, 0), -2):
		for plan in _plain_plans():
			if _is_easy(plan.merged({press = press}, true)):
				return plan.merged({press = press}, true)
	for attempt in extra:
		var plan = _random_plan()
		if _is_easy(plan):
			return plan
	return null


## Whether the hero is at rest on the target, after playing on with no input.
func is_on_target():
	var feet = _hero.position + _puzzle.level.feet_offset()
	var room = _puzzle.level.setup.size.x / 2
	var top = Rect2(_puzzle.target.position, Vector2(_puzzle.target.size.x, 0))
	return _hero.is_on_floor() and top.grow_individual(room, 1, room, room / 2).has_point(feet)


func _plain_plans():
	var plan = {
		side = 0,
		stands = false,
		jumps = true,
		hold = NEVER,
		first = 1,
		first_for = 0,
		aim = _puzzle.target.get_center().x,
		air_jump = NEVER,
		dash = NEVER,
		dash_up = 0,
	}
	var to_apex = roundi(-_hero.jump_velocity / (980 * _hero.gravity_scale) * 60)
	var plans = [plan]
	for wait in [to_apex, to_apex * 7 / 4] if _hero.max_air_jumps or _hero.dash_enabled else []:
		var air_jump = wait if _hero.max_air_jumps else NEVER
		var dash = wait * (1 + _hero.max_air_jumps) if _hero.dash_enabled else NEVER
		plans.append(
			plan.merged({air_jump = air_jump, dash = dash, dash_up = _hero.dash_directions}, true)
		)
	return plans


func _random_plan():
	var plan = _plain_plans()[0]
	var to_apex = roundi(-_hero.jump_velocity / (980 * _hero.gravity_scale) * 60)
	plan.side = int(_random.randf() < 0.15)
	var length = _runs[plan.side].size()
	plan.press = length - 1 - int(_random.randf() ** 2 * length)
	plan.stands = _random.randf() < 0.25
	plan.jumps = _random.randf() < 0.9
	plan.hold = NEVER if _random.randf() < 0.7 else _random.randi_range(2, to_apex)
	plan.first = _random.randi_range(-1, 1)
	plan.first_for = 0 if _random.randf() < 0.4 else _random.randi_range(1, to_apex * 3 / 2)
	plan.aim += _puzzle.target.size.x * _random.randf_range(-0.5, 0.7)
	if _hero.max_air_jumps or _hero.wall_jump_enabled:
		plan.air_jump = _random.randi_range(6, to_apex * 5 / 2)
	if _hero.dash_enabled and _random.randf() < 0.85:
		plan.dash = _random.randi_range(4, to_apex * (3 + 2 * _hero.max_air_jumps) * 4 / 5)
		plan.dash_up = _random.randi_range(0, _hero.dash_directions)
	return plan


## Each press is moved with all that follows it.
func _is_easy(plan):
	if not _works(plan):
		return false
	for press in ["press", "air_jump", "dash"].filter(func(key): return plan[key] != NEVER):
		var window = 1
		for way in [-1, 1]:
			for shift in range(1, WINDOW):
				var moved = plan.merged({press: plan[press] + way * shift}, true)
				if window >= WINDOW or not _works(moved):
					break
				window += 1
		if window < WINDOW:
			return false
	return true


func _run(way):
	var room = _puzzle.level.setup.size.x * 0.25
	var start = _puzzle.home.position.x + room if way > 0 else _puzzle.home.end.x - room
	_hero.teleport(_puzzle.standing(Vector2(start, 0)))
	for tick in 3:
		_step(0)
	var snapshots = []
	var in_air = 0
	_is_hurt = false
	while snapshots.size() < 240 and in_air < _hero.coyote_time * 60 + 1 and not _is_hurt:
		snapshots.append(_hero.snapshot)
		_step(way)
		in_air = 0 if _hero.is_on_floor() else in_air + 1
	return snapshots


func _works(plan):
	if plan.press < 0 or plan.press >= _runs[plan.side].size():
		return false
	_hero.snapshot = _runs[plan.side][plan.press]
	_is_hurt = false
	if plan.stands:
		for tick in 90:
			if _hero.velocity.x == 0 or not _hero.is_on_floor():
				break
			_step(0)
	var lowest = (
		maxf(_puzzle.target.position.y, 0) + 40 + 160 * int(plan.air_jump + plan.dash < 2 * NEVER)
	)
	var braking = maxf(_hero.acceleration * _hero.turn_multiplier * _hero.air_control, 1)
	var has_left = false
	for tick in 300:
		var left = (
			plan.aim - _hero.position.x - _hero.velocity.x * absf(_hero.velocity.x) / (2 * braking)
		)
		var lean = plan.first if tick < plan.first_for else signf(left) * int(absf(left) > 2)
		var jump = (
			(plan.jumps and tick < mini(plan.hold, plan.air_jump - 1)) or tick >= plan.air_jump
		)
		var is_hanging = _hero.move_state == RustPlatformer.STATE_LEDGE_HANG
		_step(
			lean, jump, tick == plan.dash, int(is_hanging or (tick == plan.dash and plan.dash_up))
		)
		if _is_hurt or _hero.position.y > lowest:
			return false
		if not _hero.is_on_floor():
			has_left = true
		elif has_left or tick > 20:
			return is_on_target() and _stops()
	return false


func _stops():
	for tick in 120:
		var is_slow = absf(_hero.velocity.x) < _hero.acceleration * _hero.turn_multiplier * TICK
		var turns = _hero.acceleration * _hero.turn_multiplier > _hero.friction and not is_slow
		_step(-signf(_hero.velocity.x) * int(turns))
		if _is_hurt or not is_on_target():
			return false
		if _hero.velocity.x == 0:
			return _walks_to_middle()
	return false


## A round foot may have stopped on the corner of something beside the target.
func _walks_to_middle():
	for tick in 400:
		var left = _puzzle.place_on_target() - _hero.position
		if left.length() < 1 or not _hero.is_on_floor():
			return left.length() < 1
		_step(signf(left.x) * 0.1)
	return false


func _step(lean, jump = false, dash = false, up = 0):
	_hero.input_move = Vector2(lean, -up)
	_hero.input_jump = jump
	_hero.input_dash = dash
	_hero.input_run = true
	_hero.step(TICK)
	ticks_played += 1
