extends "../support/rewinding.gd"
## Rewinds beside things that move. REWIND_SEED moves the generated levels on.

const Lifts = preload("../support/lifts.gd")
const REPLAYED = 8
const TICK = 1.0 / 60.0
const LEVELS = 20
const STARTS = 500

var _lifts
var _cast


func test_ten_thousand_rewinds_in_one_frame_are_exact():
	await _rewind_everywhere(true)


## Each step of the engine changes the order of its contacts; see limits.gd.
func test_ten_thousand_rewinds_in_later_frames_stay_close():
	var errors = await _rewind_everywhere(false)
	var parted = errors.filter(func(error): return error > 0.1)
	print("  %d were over 0.1 px off, and the worst %s px" % [parted.size(), errors.max()])
	check(parted.size() <= errors.size() / 1000 and errors.max() < 1, str(parted))


## CASES 103.
func test_two_characters_that_collide_take_the_same_path_in_one_frame():
	await _stand_manually({})
	var leader = hero.duplicate(0)
	leader.position.x = 30
	leader.speed = 90
	level.add_child(leader)
	for body in [hero, leader]:
		body.collision_layer = 1
		body.input_move = Vector2.RIGHT
	await ticks(2)
	var starts = [hero.snapshot, leader.snapshot]
	var ends = []
	for in_one_frame in [false, true]:
		hero.snapshot = starts[0]
		leader.snapshot = starts[1]
		for tick in 60:
			[hero, leader].map(func(body): body.step(TICK))
			if not in_one_frame:
				await ticked
		ends.append([hero.position, leader.position])
	same(ends[1], ends[0], "where they end")
	near(leader.position.x - hero.position.x, 16, 2, "the follower is held up by the leader")
	check(leader.position.x > 110, "the leader is not held up")


## CASES 104.
func test_a_repeated_step_does_not_push_a_crate_again():
	var crate = await _before_crate()
	var history = []
	for tick in 120:
		if history.size() >= 6:
			var before = _velocity_of(crate)
			hero.snapshot = history[-6]
			range(6).map(func(_index): hero.step(TICK))
			same(_velocity_of(crate), before, "the crate's velocity after the repeats")
		history.append(hero.snapshot)
		hero.step(TICK)
		await ticked
	check(crate.position.x > 100, "the fresh steps push it")


func test_play_that_goes_on_from_an_old_snapshot_pushes():
	var crate = await _before_crate()
	var start = hero.snapshot
	hero.input_move = Vector2.LEFT
	range(200).map(func(_index): hero.step(TICK))
	hero.snapshot = start
	hero.input_move = Vector2.RIGHT
	for tick in 120:
		hero.step(TICK)
		await ticked
	check(crate.position.x > 100, "the crate is at %s" % crate.position)


## CASES 105.
func test_a_ramp_on_a_floor_replays_in_later_frames_within_a_tenth_of_a_pixel():
	await _stand_manually({})
	level.polygon([Vector2(40, 0), Vector2(200, -70), Vector2(200, 0)])
	await ticks(2)
	hero.input_move = Vector2.RIGHT
	var start = hero.snapshot
	var ends = []
	for run in 16:
		hero.snapshot = start
		range(30).map(func(_index): hero.step(TICK))
		ends.append(hero.position)
		await ticked
	check(ends[0].x > 80, "it is on the ramp")
	ends.map(func(end): near(end, ends[0], 0.1, "end"))


## CASES 106.
func test_a_game_can_say_that_play_is_fresh():
	await _stand_manually({})
	var start = hero.snapshot
	range(600).map(func(_index): hero.step(TICK))
	var marks = []
	for is_new_round in [false, true]:
		hero.snapshot = start
		if is_new_round:
			hero.forget_later_ticks()
		hero.step(TICK)
		marks.append(hero.resimulating)
	hero.snapshot = start
	hero.step(TICK)
	same(marks + [hero.resimulating], [true, false, true], "resimulating")


func _velocity_of(crate):
	var state = PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY
	return PhysicsServer2D.body_get_state(crate.get_rid(), state)


func _before_crate():
	await _stand_manually({})
	hero.push_force = 3000
	hero.input_move = Vector2.RIGHT
	var crate = level.box(Rect2(20, -24, 24, 24), {}, RigidBody2D.new())
	crate.mass = 2.5
	await ticks(5)
	return crate


## Returns how far off each replay got.
func _rewind_everywhere(in_one_frame):
	var first = int(OS.get_environment("REWIND_SEED"))
	var count = (
		int(OS.get_environment("REWIND_LEVELS")) if OS.has_environment("REWIND_LEVELS") else LEVELS
	)
	var seen = {lift = 0, ladder = 0, ledge = 0, contact = 0}
	var errors = []
	for level_seed in range(first, first + count):
		await _build(level_seed)
		var run = _record(seen)
		for start in STARTS:
			if not in_one_frame:
				await ticked
			errors.append(_replay(run, start, in_one_frame))
	print("  %d rewinds, from %s" % [errors.size(), seen])
	for moment in seen:
		check(seen[moment] >= 2 * count, "too few rewinds at a " + moment)
	return errors


func _build(level_seed):
	var changes = Setups.ALL[level_seed % Setups.ALL.size()].merged({level_seed = level_seed})
	playground = Playground.new(level_seed)
	await stage(changes)
	playground.build(level, false, false)
	_lifts = []
	for index in 4:
		var kind = Lifts.KINDS[(level_seed * 4 + index) % Lifts.KINDS.size()]
		var rect = Rect2(40 + index * 150, playground.pick([-190, -130, 10]), 72, 12)
		var end = Vector2(playground.pick([-40, 30, 60]), playground.pick([-50, 0, 60]))
		var options = {one_way = index % 2 == 1, properties = {auto_step = false}}
		_lifts.append(
			Lifts.add(level, kind, rect, end, playground.random.randf_range(1.5, 4), options)
		)
	var ladder = Rect2(_lifts[0].position + Vector2(-8, -100), Vector2(16, 100))
	level.area(ladder, {meta = {climbable = true}}).reparent(_lifts[0])
	var properties = MANUAL.merged(Setups.EVERY_MOVE).merged({crouch_height = height * 0.6})
	await spawn(Vector2(400, -230), properties.merged({collision_mask = 3}))
	_cast = [hero]
	for index in 1 + level_seed % 3:
		_cast.append(hero.duplicate(0))
		_cast[-1].position.x += (index + 1) * (half_width * 2 + 4)
		level.add_child(_cast[-1])
	await ticks(2)


func _record(seen):
	var run = []
	var inputs = _cast.map(func(_body): return [Vector2.ZERO, false, false])
	for index in STARTS + REPLAYED:
		inputs = inputs.map(func(input): return playground.next_input(input, 1.0 / 45.0))
		var tick = {before = _state(), inputs = inputs, put = {}}
		if index % 40 == 0:
			tick.put = _meet_at_a_lift(inputs)
		_advance(tick)
		tick.after = _state()
		tick.places = _cast.map(func(body): return body.position)
		run.append(tick)
		_count(seen)
	return run


## Drops the cast over one lift, or puts the first on its ladder or beside its edge.
func _meet_at_a_lift(inputs):
	var lift = playground.pick(_lifts)
	var places = {}
	for index in _cast.size():
		var offset = Vector2(playground.random.randf_range(-20, 20), -12 - index * (height + 6))
		if index == 0 and lift == _lifts[0]:
			offset = Vector2(0, -30)
			inputs[0][0] = Vector2.UP
		elif index == 0 and playground.random.randf() < 0.5:
			offset = Vector2(-37 - half_width, height - 16)
			inputs[0][0] = Vector2.RIGHT
		var place = level.to_global(lift.position + offset - level.feet_offset())
		var from = Transform2D(
			_cast[index].global_transform.x, _cast[index].global_transform.y, place
		)
		if not _cast[index].test_move(from, Vector2.ZERO, null, 0.08, true):
			places[index] = place
	return places


func _count(seen):
	for body in _cast:
		var slides = range(body.get_slide_collision_count()).map(body.get_slide_collision)
		var met = slides.map(func(slide): return slide.get_collider())
		var is_by_lift = _lifts.any(
			func(lift): return lift.position.distance_to(body.position) < 110
		)
		seen.lift += int(body.is_on_floor() and body.get_platform_velocity() != Vector2.ZERO)
		seen.contact += int(met.any(func(other): return other in _cast))
		seen.ladder += int(body.move_state == body.STATE_CLIMB and body.position.x < 200)
		seen.ledge += int(body.move_state == body.STATE_LEDGE_HANG and is_by_lift)


func _state():
	return _lifts.map(func(lift): return lift.time) + _cast.map(func(body): return body.snapshot)


func _advance(tick):
	_lifts.map(func(lift): lift.step(1.0 / setup.rate))
	for index in _cast.size():
		if index in tick.put:
			_cast[index].teleport(tick.put[index])
		_play(_cast[index], {input = tick.inputs[index], deed = []})


## Returns how far off the replay got. A game may restore its nodes in any order.
func _replay(run, start, must_be_exact):
	var nodes = _lifts + _cast
	for turn in nodes.size():
		var index = (start + turn) % nodes.size()
		nodes[index].set("time" if index < _lifts.size() else "snapshot", run[start].before[index])
	var worst = 0.0
	for tick in range(start, start + REPLAYED):
		_advance(run[tick])
		for index in _cast.size():
			var off = _cast[index].position.distance_to(run[tick].places[index])
			var is_same = _cast[index].snapshot == run[tick].after[_lifts.size() + index]
			worst = maxf(worst, off)
			if must_be_exact and not is_same:
				check(
					false,
					"character %d is %s px off at tick %d from %d" % [index, off, tick, start]
				)
				return worst
	return worst
