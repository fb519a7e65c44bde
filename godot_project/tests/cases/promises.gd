extends "../support/mapping.gd"
## What was released keeps working. The files in tests/promises only ever grow.

const Listing = preload("../promises/listing.gd")
const SCENE = "res://tests/promises/every_property.tscn"
const SNAPSHOT = "res://tests/promises/snapshot_v1.bin"
const SNAPSHOT_2 = "res://tests/promises/snapshot_v2.bin"
const LEVEL_MAP = "res://tests/promises/level_map_v1.res"
const LEVEL_MAP_2 = "res://tests/promises/level_map_v2.res"
const SNAPSHOT_WITH_PLAN = "res://tests/promises/snapshot_v2_plan.bin"
const SNAPSHOT_FLIPPED = "res://tests/promises/snapshot_v2_flipped.bin"
const TUNING = "res://tests/promises/every_setting.tres"


func test_no_public_name_or_default_has_changed():
	var current = Listing.current()
	var committed = Listing.committed()
	var is_kept = func(line): return current.any(func(now): return Listing.keeps(now, line))
	same(committed.filter(func(line): return not is_kept.call(line)), [], "gone or changed")
	same(current.filter(func(line): return line not in committed), [], "new; run cargo xtask docs")
	check(
		FileAccess.get_file_as_string(Listing.HINTS_PATH) == Listing.hints(), "run cargo xtask docs"
	)


func test_a_scene_with_every_stored_property_loads_whole():
	var scene = load(SCENE)
	var root = scene.instantiate()
	var state = scene.get_state()
	for index in state.get_node_count():
		var node = root.get_node(state.get_node_path(index))
		var in_scene = []
		for property in state.get_node_property_count(index):
			var key = state.get_node_property_name(index, property)
			var value = state.get_node_property_value(index, property)
			in_scene.append(str(key))
			if value is float:
				near(node.get(key), value, absf(value) * 1e-6, key)
			else:
				same(node.get(key), value, key)
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				check(property.name in in_scene, "add %s to the scene" % property.name)
	root.free()


func test_a_version_1_snapshot_loads_whole():
	await on_floor({}, Setups.EVERY_MOVE.merged({auto_step = false}))
	var bytes = FileAccess.get_file_as_bytes(SNAPSHOT)
	hero.snapshot = bytes
	hero.snapshot = hero.snapshot
	same([hero.move_state, hero.facing], [hero.STATE_DASH, -1], "state and facing")
	same([hero.air_jumps_left, hero.air_dashes_left], [0, 0], "charges")
	near(hero.position.x, 100 - 2 * 640 * 0.02, 0.01, "position")
	for i in 20:
		hero.step(0.02)
	near(hero.position.x, 100 - 96, 0.01, "the end of the dash")
	near(hero.velocity.y, 1470 * 0.5 * 0.28, 0.1, "the fall, under its modifier")


func test_a_version_2_snapshot_loads_whole():
	await on_floor({}, {auto_step = false, input_source = RustPlatformer.INPUT_MANUAL})
	var pound = RustPlatformerGroundPound.new()
	pound.name = "Pound"
	hero.add_child(pound)
	var bytes = FileAccess.get_file_as_bytes(SNAPSHOT_2)
	hero.snapshot = bytes
	same([hero.current_move, hero.facing], [pound, -1], "move and facing")
	# It is written again with the variables' names.
	var again = hero.snapshot
	var values = var_to_bytes(Array(pound.remembered).map(pound.get))
	var at = bytes.hex_encode().find(values.slice(0, 8).hex_encode()) / 2
	var tail = bytes.slice(at + values.size())
	check(at > 0 and again.slice(-tail.size()) == tail and tail.size() > 8, "the rules' state")
	hero.snapshot = again
	same(hero.snapshot, again, "the new bytes")
	for i in 10:
		hero.step(0.02)
	near(hero.position, Vector2(100, -300 + 70), 0.01, "a slam after the rest of its windup")


## It was taken upside down, in an attack and a hit-stop that holds a press of jump.
func test_a_snapshot_with_timers_and_a_flip_loads_whole():
	await _under_ceiling_with_attack()
	hero.snapshot = FileAccess.get_file_as_bytes(SNAPSHOT_FLIPPED)
	same([hero.up_direction, hero.facing, hero.is_on_floor()], [Vector2.DOWN, -1, true], "its pose")
	check(hero.own_gravity_enabled, "its own gravity")
	var look = func(_tick):
		hero.step(0.05)
		var is_attacking = hero.get_node("Attack").is_in_progress()
		return [hero.velocity.y > 0, is_attacking, hero.get_setting_in_effect("speed")]
	var ticks_after = range(9).map(look)
	same(ticks_after.slice(0, 2).map(func(it): return it[0]), [false, true], "the jump that waited")
	same(ticks_after.filter(func(it): return it[1]).size(), 4, "ticks of the attack")
	same(ticks_after.filter(func(it): return it[2] == 150).size(), 6, "ticks of the modifier")


func _under_ceiling_with_attack():
	await on_floor({}, {auto_step = false, input_source = 1})
	level.box(Rect2(-200, -132, 400, 32))
	var attack = RustPlatformerMove.new()
	attack.name = "Attack"
	attack.runs_alongside = true
	attack.finishes_after = 0.25
	hero.add_child(attack)
	await ticks(2)


func test_a_tuning_resource_with_every_property_loads_whole():
	var tuning = load(TUNING)
	var stored = FileAccess.get_file_as_string(TUNING)
	for property in ClassDB.class_get_property_list("RustPlatformerTuning", true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			var value = stored.get_slice("\n%s = " % property.name, 1).get_slice("\n", 0)
			near(float(tuning.get(property.name)), float(str_to_var(value)), 1e-4, property.name)


func test_a_version_1_level_map_loads_whole():
	var grounds = [Rect2(-64, 0, 128, 32), Rect2(128, -32, 64, 32), Rect2(500, -300, 64, 32)]
	await on_grounds(grounds, {climb_enabled = true})
	level.zone(Rect2(160, -160, 16, 128), {climbable = true})
	level.box(Rect2(128, -160, 64, 4), {one_way = true})
	var portal = link(Vector2(-40, 0), Vector2(520, -300))
	portal.name = "Portal"
	map.data = load(LEVEL_MAP)
	check(not map.is_stale(), "it is of this level")
	same(map.get_route(hero.global_position, standing(Vector2(540, -300)))[0].link, portal, "link")
	check(map.can_reach(hero.global_position, Vector2(0, -78)), "a point in the air")
	check_replay(Vector2(140, -160))
	check(map.data == load(LEVEL_MAP), "it answered with no bake")


func test_a_version_2_level_map_and_a_snapshot_with_a_plan_load_whole():
	await on_grounds([Rect2(-64, 0, 128, 32), Rect2(416, 0, 96, 32)], {auto_step = false})
	var lift = level.box(Rect2(72, 0, 64, 8), {}, RustPlatformerLift.new())
	lift.name = "Lift"
	lift.end = Vector2(272, 0)
	lift.auto_step = false
	await ticks(2)
	var navigator = navigator_for(hero)
	map.data = load(LEVEL_MAP_2)
	check(not map.is_stale(), "it is of this level")
	lift.time = 5.0
	hero.snapshot = FileAccess.get_file_as_bytes(SNAPSHOT_WITH_PLAN)
	check(navigator.is_navigating(), "it has its target")
	range(300).map(func(_tick): [lift, hero].map(func(node): node.step(1.0 / 60.0)))
	near(feet(), Vector2(480, 0), 1.0, "the end of the ride and the walk")
	check(map.data == load(LEVEL_MAP_2), "it needed no bake")
