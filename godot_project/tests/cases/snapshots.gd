extends "../support/rewinding.gd"
## Taking a snapshot changes nothing, and restoring one brings back all that a script can ask.


func test_a_huge_snapshot_is_refused_and_modifiers_cannot_make_one():
	await _stand_manually({})
	var huge = hero.snapshot
	huge.resize(96_000_000)
	expect_message("more than the 64000")
	hero.snapshot = huge
	await ticks(3)
	expect_message("was not added: the modifiers would take more")
	for index in 2000:
		hero.add_modifier(str(index).lpad(40), {speed = 1.0})
	check(hero.snapshot.size() in range(40_000, 64_000), "%d bytes" % hero.snapshot.size())
	hero.snapshot = hero.snapshot


func test_a_huge_tick_count_does_not_resimulate_for_ever():
	await _stand_manually({})
	var usual = hero.snapshot
	var at_the_end = Array(usual.slice(0, 4)) + [16, 5, 255, 255, 255, 255, 15, 0]
	for bytes in [at_the_end, at_the_end.slice(0, 9) + [255, 7, 0]]:
		hero.snapshot = PackedByteArray(bytes)
		hero.step(0.01)
		hero.snapshot = usual
		for step in 3:
			hero.step(0.01)
		check(not hero.resimulating, "fresh ticks")


func test_reading_on_every_tick_changes_nothing():
	for random_seed in Setups.ALL.size():
		var runs = []
		for deed in ["nothing", "read"]:
			runs.append(await _play_with_lifts(random_seed, deed))
		var differing = range(runs[0].size()).filter(
			func(tick): return runs[0][tick] != runs[1][tick]
		)
		same(
			differing.slice(0, 1).map(func(tick): return [runs[0][tick], runs[1][tick]]),
			[],
			"ticks"
		)


func test_contacts_answer_after_a_restore_as_they_did():
	var seen = {}
	for random_seed in Setups.ALL.size():
		var twin = await _enter_playground(Setups.ALL[random_seed], random_seed, true)
		var input = [Vector2.ZERO, false, false]
		var differing = []
		for tick in 600:
			input = playground.next_input(input, 1.0 / 45.0)
			_play(hero, {input = input, deed = []})
			twin.snapshot = hero.snapshot
			seen[_flags(hero)] = true
			var error = twin.get_real_velocity().distance_to(hero.get_real_velocity())
			if _flags(twin) != _flags(hero) or error > 0.1 * setup.rate:
				differing.append([tick, _flags(twin), _flags(hero), error])
		check(differing.size() <= 6, "more than one tick in a hundred: %s" % [differing])
	check(seen.size() >= 6, "kinds of contact: %s" % seen)


func test_a_wall_is_felt_after_a_restore():
	await _stand_manually({})
	level.box(Rect2(20, -100, 20, 100))
	await ticks(2)
	hero.input_move = Vector2.RIGHT
	for tick in 30:
		hero.step(1.0 / 60)
	var against = hero.snapshot
	hero.teleport(Vector2(-500, -500))
	hero.snapshot = against
	same([_flags(hero), hero.get_wall_normal()], [[true, true, false], Vector2.LEFT], "contacts")


func test_a_snapshot_from_any_handler_replays():
	var signals = ["jumped", "left_floor", "dashed", "state_changed", "before_move", "after_move"]
	for changes in Setups.each([{}], "on", signals):
		await _stand_manually(changes)
		hero.dash_enabled = true
		var inputs = range(40).map(func(tick): return [Vector2.RIGHT, tick > 2, tick > 12])
		var path = []
		var taken = []
		var take = func(_a = null, _b = null): taken.append([hero.snapshot, path.size()])
		hero.connect(changes.on, take)
		for input in inputs:
			_play(hero, {input = input, deed = []})
			path.append(hero.position)
		hero.disconnect(changes.on, take)
		for entry in taken:
			hero.snapshot = entry[0]
			var is_before_move = changes.on in ["jumped", "dashed", "before_move"]
			for input in inputs.slice(entry[1] + (0 if is_before_move else 1)):
				_play(hero, {input = input, deed = []})
			same(hero.position, path[-1], "from tick %d" % entry[1])


func _flags(body):
	return [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()]


func _play_with_lifts(random_seed, deed):
	playground = Playground.new(random_seed)
	await stage(Setups.ALL[random_seed])
	playground.build(level, true)
	var moves = Setups.EVERY_MOVE.merged({input_source = RustPlatformer.INPUT_MANUAL})
	await spawn(Vector2(510, -205), moves.merged({can_sleep = true}))
	var run = []
	var input = [Vector2.ZERO, false, false]
	for tick in 400:
		input = playground.next_input(input, 1.0 / 60.0)
		Playground.apply(hero, input)
		await ticked
		if deed == "read":
			hero.get_snapshot()
		run.append(
			[
				hero.position,
				hero.get_real_velocity(),
				_flags(hero),
				events.map(func(e): return e[0])
			]
		)
		events.clear()
	return run
