extends "../support/recipe_stage.gd"
## Runs the scripts that the manual shows for rewinding and for network games.


class NetworkInput:
	extends Node
	var move = Vector2.RIGHT
	var jump = false
	var dash = false


func test_rollback():
	await _play_as("rollback", {input = _network_input()})
	var start = hero.get_indexed("snapshot")
	var ends = []
	for is_fresh in [true, false]:
		hero.set_indexed("snapshot", start)
		for tick in 15:
			hero._rollback_tick(1.0 / 30.0, tick, is_fresh)
		ends.append(hero.position)
	check(ends[0] == ends[1] and ends[0].x > 100, str(ends))


func test_rollback_on_a_lift():
	await stage()
	var lift = level.box(Rect2(-200, 0, 400, 8), {}, _recipe("rollback_lift"))
	await spawn(Vector2.ZERO, {input = _network_input()}, _recipe("rollback"))
	var snapshots = []
	for tick in range(0, 20) + range(12, 20):
		if tick < snapshots.size():
			hero.snapshot = snapshots[tick]
		snapshots.append(hero.snapshot)
		hero.input.move.x = tick % 3 - 1
		[lift, hero].map(func(node): node._rollback_tick(1.0 / 30.0, tick, true))
		if tick == 19:
			events.append(["end", hero.position])
	same(heard("end")[1], heard("end")[0], "the repeat")
	check(hero.position.x > 15, "it was carried to %s" % hero.position)


func test_rollback_effects():
	var sound = AudioStreamPlayer.new()
	sound.stream = AudioStreamGenerator.new()
	add_child(sound)
	var properties = {
		input = _network_input(), jump_sound = sound, spawn_point = Vector2(-200, -17)
	}
	await _play_as("rollback_effects", properties)
	level.area(Rect2(40, -200, 8, 200), {meta = {hazard = true}})
	await ticks(2)
	hero.step(0.02)
	var start = hero.snapshot
	var runs = []
	for is_fresh in [true, false]:
		hero.snapshot = start
		hero.input.jump = true
		range(10).map(func(tick): hero._rollback_tick(1.0 / 30.0, tick, is_fresh))
		runs.append([hero.position.x < -100, sound.playing])
		sound.stop()
	same(runs, [[true, true], [true, false]], "sent back, and heard")
	OS.delay_msec(150)
	await ticks(2)


func test_rewind_scene():
	await stage()
	var lift = level.box(Rect2(-200, 0, 400, 8), {}, RustPlatformerLift.new())
	lift.end = Vector2(80, -60)
	await spawn()
	var other = level.place(RustPlatformer.new(), Vector2(60, -20))
	other.input_source = other.INPUT_MANUAL
	var nodes = [hero, other, lift]
	nodes.map(func(node): node.add_to_group("rewinds"))
	level.add_child(_recipe("rewind_scene"))
	process_physics_priority = 2000
	var places = func(): return nodes.map(func(node): return node.position)
	hold("right")
	var forward = await sample(1.0, places)
	hold(KEY_Z)
	var backward = await sample(0.9, places)
	backward.reverse()
	same(backward, forward.slice(6), "the way back")
	release(KEY_Z)
	await ticked
	var again = await sample(0.8, places)
	for tick in again.size():
		for index in nodes.size():
			near(again[tick][index], forward[tick + 7][index], 0.01, "forward again")


func _network_input():
	var input = NetworkInput.new()
	add_child(input)
	return input
