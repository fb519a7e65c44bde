extends "../support/rewinding.gd"
## A game's scripts do ordinary things at awkward moments.

const Swim = preload("res://addons/rust_platformer/moves/swim.gd")
const RopeSwing = preload("res://addons/rust_platformer/moves/rope_swing.gd")


class Curious:
	extends RustPlatformerMove

	var seen = 0.0:
		get:
			character.facing = character.facing
			return get_body_point(Vector2.ZERO).x + float(character.is_in_zone("water"))
		set(value):
			get_body_point(Vector2.ONE * value)


func test_of_two_zones_the_one_earlier_in_the_tree_counts():
	for changes in Setups.each(
		Setups.each([{}], "ground", ["box", "tiles"]), "swapped", [false, true]
	):
		await on_floor(changes)
		var first = level.zone(Rect2(-16, -32, 32, 32), {water = true})
		var second = first.duplicate()
		level.add_child(second)
		level.move_child(second if changes.swapped else first, 0)
		var move = RustPlatformerMove.new()
		hero.add_child(move)
		await ticks(2)
		same(
			move.get_zone_at("water", Vector2(0, -8)), second if changes.swapped else first, "zone"
		)


func test_a_replay_from_a_stand_up_keeps_the_shape_that_the_game_gave():
	for changes in Setups.each([{}, {shape = "capsule"}], "from", [1, 9, 10, 11, 25]):
		await _stand_manually(changes)
		hero.crouch_enabled = true
		var path = []
		var snapshots = []
		for tick in 70:
			if tick == 1:
				var shape = hero.get_child(0).shape
				shape.set("size", Vector2(16, 24))
				shape.set("height", 24)
			snapshots.append(hero.snapshot)
			path.append(_step_crouched(tick < 10))
		hero.snapshot = snapshots[changes.from]
		var replayed = range(changes.from, 70).map(func(tick): return _step_crouched(tick < 10))
		same(replayed, path.slice(changes.from), "path")
		check(path[-1] != path[0], "the shorter body came down")


func test_a_remembered_variable_may_ask_the_character_anything():
	await on_floor()
	var move = Curious.new()
	move.remembered = ["seen"]
	hero.add_child(move)
	var taken = [hero.snapshot]
	hero.before_move.connect(func(_delta): taken.append(hero.snapshot))
	await tap("right", 10)
	hero.snapshot = taken[0]
	same([taken.size(), move.enabled, feet().x], [11, true, 0.0], "snapshots, move and place")


func test_a_bad_number_in_a_moves_variable_is_one_message():
	var variables = {flow = Swim, spin = RopeSwing}
	var setups = Setups.each(Setups.each([{}], "name", variables.keys()), "value", [-INF, INF, NAN])
	for changes in setups:
		await stage(changes)
		level.box(FLOOR)
		var rope = level.area(Rect2(-200, -300, 400, 250), {meta = {water = true, rope = true}})
		rope.position.y -= 125
		rope.get_child(0).position.y = 125
		await spawn(Vector2(0, -200))
		var move = variables[changes.name].new()
		hero.add_child(move)
		await until(func(): return hero.current_move == move, "the move")
		move.set(
			changes.name, Vector2(0, changes.value) if changes.name == "flow" else changes.value
		)
		expect_message("velocity is (")
		hero.snapshot = hero.snapshot
		await ticks(3)
		await tap("right", 30)
		check(feet().x > 20 and hero.velocity.is_finite(), "plays on, at %s" % feet())


func test_levels_with_moves_leak_nothing():
	var counts = []
	for round in 12:
		await on_floor()
		hero.add_child(Swim.new())
		await ticks(2)
		hero.free()
		await stage()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	same(counts[-1] - counts[1], 0.0, "objects gained")


func _step_crouched(is_crouched):
	hero.input_move = Vector2(0, int(is_crouched))
	hero.step(1.0 / 60)
	return hero.position


func test_rounding_in_a_turned_level_is_no_push():
	var paths = []
	for angle in [0.0, 37.0, -112.0, 90.0, 200.0]:
		await on_floor({angle = angle, rate = 30}, {input_source = RustPlatformer.INPUT_MANUAL})
		hero.teleport(level.to_global(Vector2(0, -120)))
		for tick in 4:
			hero.velocity = Vector2(0, 700).rotated(level.rotation)
			await ticked
		hero.input_move = Vector2.RIGHT
		await ticks(6)
		paths.append(feet())
		near(paths[-1], paths[0], 0.2, "where it has run to")
