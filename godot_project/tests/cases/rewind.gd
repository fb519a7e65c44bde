extends "../support/rewinding.gd"

const REPLAYED = 8


func test_step_honours_its_own_delta_inside_and_outside_physics():
	for changes in Setups.each(Setups.each([{}], "steps", [30, 60, 240]), "outside", [false, true]):
		await _stand_manually(changes.merged({rate = 120}))
		await ticks(3)
		if changes.outside:
			await get_tree().process_frame
		hero.input_move = Vector2.RIGHT
		hero.input_jump = true
		var highest = 0.0
		for i in changes.steps:
			hero.step(1.0 / changes.steps)
			highest = maxf(highest, -feet().y)
		near(feet(), Vector2(270, 0), 0.1, "after one second")
		near(highest, FULL_JUMP, 0.15, "apex")
		near(hero.velocity, Vector2(300, 0), 0.001, "velocity")


func test_ten_thousand_rewinds_replay_bit_for_bit():
	await _rewind_everywhere(Setups.ALL, 750, true)


## From frame to frame, the engine orders slanted contacts differently; see limits.gd.
func test_rewinds_replay_bit_for_bit_in_later_frames():
	var upright = Setups.ALL.filter(func(s): return not (s.has("angle") or s.has("shape")))
	await _rewind_everywhere(upright, 1500, false)


func test_automatic_ticks_replay_bit_for_bit():
	for random_seed in 4:
		await _enter_playground(Setups.RATES[random_seed], random_seed, false)
		hero.auto_step = true
		var inputs = [[Vector2.ZERO, false, false]]
		for tick in 400:
			inputs.append(playground.next_input(inputs[-1], 1.0 / 60.0))
		await seconds(1.0)
		var start = hero.snapshot
		var paths = [[], []]
		for path in paths:
			for input in inputs:
				Playground.apply(hero, input)
				await ticked
				path.append(hero.position)
			hero.snapshot = start
		var differing = range(inputs.size()).filter(
			func(tick): return paths[0][tick] != paths[1][tick]
		)
		same(
			differing.slice(0, 1).map(func(tick): return [tick, paths[0][tick], paths[1][tick]]),
			[],
			"first difference"
		)


func test_replays_outside_physics_what_was_played_inside():
	await _stand_manually({rate = 144})
	var start = hero.snapshot
	var ends = []
	for frame in [get_tree().physics_frame, get_tree().process_frame]:
		await frame
		hero.snapshot = start
		for tick in 300:
			Playground.apply(hero, [Vector2(1 if tick % 70 < 50 else -1, 0), tick % 40 < 9, false])
			hero.step(1.0 / 30.0)
		ends.append(hero.position)
	near(ends[0], ends[1], 0.001, "end")


func test_a_top_down_turn_rewinds():
	await _stand_manually({})
	hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	hero.face_motion_enabled = true
	hero.input_move = Vector2(-0.4, -1)
	hero.step(0.05)
	var start = hero.snapshot
	var ends = []
	for attempt in 2:
		hero.snapshot = start
		for tick in 4:
			hero.step(0.02)
		ends.append(hero.transform)
	same(ends[0], ends[1], "transform")


func test_restoring_is_silent_and_repeats_are_marked():
	await _stand_manually({})
	var start = hero.snapshot
	var marks = []
	hero.after_move.connect(func(_delta): marks.append(hero.resimulating))
	Playground.apply(hero, [Vector2.LEFT, true, false])
	for steps in [2, 3]:
		for i in steps:
			hero.step(0.02)
		events.clear()
		hero.snapshot = start
		same(events, [], "signals")
		same([hero.is_on_floor(), hero.facing, hero.move_state], [true, 1, 0], "restored")
	same(marks, [false, false, true, true, false], "resimulating")


func test_a_bad_snapshot_changes_nothing():
	await _stand_manually({})
	var good = hero.snapshot
	var newer = good.duplicate()
	newer[3] += 1
	var bad = {
		"cut short": good.slice(0, -1),
		"not a snapshot": var_to_bytes(Vector2.ONE),
		"Update the addon": newer,
	}
	hero.launch(Vector2(10, -20))
	var before = hero.snapshot
	for message in bad:
		expect_message(message)
		hero.snapshot = bad[message]
		same(hero.snapshot, before, "state")


func _rewind_everywhere(setups, starts, in_one_frame):
	var seen = {}
	for random_seed in setups.size():
		var twin = await _enter_playground(setups[random_seed], random_seed, in_one_frame)
		var run = _record(starts + REPLAYED, seen)
		for start in starts:
			_replay(twin if start % 2 else hero, run, start)
			if not in_one_frame:
				await ticked
	print("  %d rewinds, from %s" % [starts * setups.size(), seen])
	for moment in seen:
		check(seen[moment] >= 10, "too few rewinds in a " + moment)


func _replay(body, run, start):
	body.snapshot = run[start].before
	for tick in range(start, start + REPLAYED):
		_play(body, run[tick])
		if body.snapshot != run[tick].after:
			var replayed = [body.position, body.velocity]
			body.snapshot = run[tick].after
			var played = [body.position, body.velocity]
			return check(false, "tick %d from %d: %s, not %s" % [tick, start, replayed, played])
	return check(true, "replayed")


func _record(length, seen):
	var deeds = [
		["add_modifier", "water", {speed = 0.7, gravity_scale = 0.6}],
		["remove_modifier", "water"],
		["launch", Vector2(200, -300).rotated(level.rotation), 0.1],
		["set_velocity", Vector2(-400, -100).rotated(level.rotation)],
		["drop_through"],
	]
	# Places where a rare move is near, each with the direction that leads into it.
	var places = {
		Vector2(32.1 + half_width, height - 250): Vector2.LEFT,
		Vector2(340, -208.05): Vector2.DOWN,
		Vector2(340, -112.05): Vector2.DOWN,
		Vector2(312, -150): Vector2.UP,
		Vector2(520, -141): Vector2.ZERO,
		Vector2(560, -12): Vector2.ZERO,
	}
	var leads = {}
	for place in places:
		deeds.append(["teleport", level.to_global(place - level.feet_offset())])
		leads[deeds[-1]] = places[place]
	var run = []
	var input = [Vector2.ZERO, false, false]
	var modified = false
	for index in length:
		input = playground.next_input(input, 1.0 / 45.0)
		var deed = playground.pick(deeds) if playground.random.randf() < 0.03 else []
		input[0] = leads.get(deed, input[0])
		var tick = {before = hero.snapshot, input = input, deed = deed}
		events.clear()
		_play(hero, tick)
		tick.after = hero.snapshot
		run.append(tick)
		if deed and deed[0].ends_with("modifier"):
			modified = deed[0] == "add_modifier"
		check(modified or tick.after.size() <= 128, "%d bytes" % tick.after.size())
		_count_moments(seen, modified)
	return run


func _count_moments(seen, modified):
	var moments = {
		"dash": hero.move_state == hero.STATE_DASH,
		"drop": ["dropped_through"] in events,
		"crouch": hero.move_state == hero.STATE_CROUCH,
		"slope": hero.is_on_floor() and hero.get_floor_angle(hero.up_direction) > 0.1,
		"modifier": modified,
		"climb": hero.move_state == hero.STATE_CLIMB,
		"wall slide": hero.move_state == hero.STATE_WALL_SLIDE,
		"ledge": hero.move_state in [hero.STATE_LEDGE_HANG, hero.STATE_LEDGE_CLIMB],
	}
	for moment in moments:
		seen[moment] = seen.get(moment, 0) + int(moments[moment])
