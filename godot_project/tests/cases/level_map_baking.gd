extends "../support/mapping.gd"
## How the map is baked, kept and renewed.

const Trial = preload("res://bench/trial.gd")
const HOME = Rect2(-64, 0, 128, 32)
const STEP = Rect2(128, -32, 64, 32)
const ON_STEP = Vector2(160, -32)
const SAVED = "user://level_map_%d.res"


func test_a_bake_fires_no_signal_and_changes_nothing():
	await on_grounds([HOME, STEP], Setups.EVERY_MOVE)
	var pound = RustPlatformerGroundPound.new()
	pound.action = &"tune"
	hero.add_child(pound)
	var trigger = level.area(Rect2(40, -100, 200, 100))
	trigger.body_entered.connect(events.append)
	var crate = level.box(Rect2(20, -16, 16, 16), {}, RigidBody2D.new())
	await seconds(1.0)
	events.clear()
	var before = [hero.snapshot, crate.global_transform, get_tree().get_node_count()]
	map.bake()
	same([hero.snapshot, crate.global_transform, get_tree().get_node_count()], before, "level")
	map.cell_size = 24
	map.bake_over_frames()
	await map.baked
	await ticks(2)
	same(events, [], "signals")
	near(crate.global_position, before[1].origin, 0.1, "the crate")


func test_bakes_over_frames_with_progress_to_the_same_map():
	await on_grounds([HOME, STEP], Setups.EVERY_MOVE)
	map.bake()
	var at_once = map.get_route(hero.global_position, standing(ON_STEP))
	map.cell_size = 40
	map.bake()
	map.cell_size = 0
	map.bake_over_frames()
	var shares = []
	while map.bake_progress < 1.0:
		shares.append(map.bake_progress)
		await get_tree().process_frame
	var sorted = shares.duplicate()
	sorted.sort()
	check(shares.size() > 2 and shares == sorted and shares[-1] > 0.0, "progress")
	same(map.get_route(hero.global_position, standing(ON_STEP)), at_once, "the route")


func test_a_large_budget_bakes_a_small_level_in_a_frame():
	await on_grounds([HOME, STEP])
	map.frame_budget_ms = 1000
	map.bake_over_frames()
	await ticks(2)
	check(map.bake_progress == 1.0 and reaches(ON_STEP), "baked")


func test_a_bake_can_be_cancelled_or_lose_its_level():
	await on_grounds([HOME, STEP], Setups.EVERY_MOVE)
	map.baked.connect(events.append.bind("baked"))
	var nodes = get_tree().get_node_count()
	map.bake_over_frames()
	await ticks(2)
	map.cancel_bake()
	await ticks(5)
	same([map.bake_progress, events, get_tree().get_node_count()], [0.0, [], nodes], "cancelled")
	for lost in [level.get_child(1), hero, map]:
		if is_instance_valid(hero):
			map.bake_over_frames()
		await ticks(2)
		lost.free()
		await ticks(2)
	same(level.get_child_count(), 1, "what is left")


func test_knows_when_it_is_stale():
	await on_grounds([HOME, STEP], {}, {ground = "tiles"})
	check(map.is_stale(), "before a bake")
	var edits = [
		func(): level.tiles(Rect2(256, 0, 16, 16)),
		func(): level.tile_layer.erase_cell(Vector2i(16, 0)),
		func(): level.tile_layer.set_meta("traction", 0.5),
		func(): level.area(Rect2(-40, -8, 8, 8), {meta = {hazard = true}}),
		func(): hero.speed = 180,
		func(): hero.add_modifier("boots", {jump_velocity = 1.1}),
		func(): hero.get_child(0).shape.size.x = 12,
		func(): hero.add_child(RustPlatformerSlide.new()),
		func(): hero.get_child(1).enabled = false,
	]
	for index in edits.size():
		map.bake()
		await tap("right", 2)
		check(not map.is_stale(), "fresh before edit %d" % index)
		edits[index].call()
		check(map.is_stale(), "stale after edit %d" % index)


func test_a_bake_after_an_edit_agrees_with_one_from_nothing():
	for level_seed in [0, 3, 4, 9]:
		var trial = Trial.new(level_seed, 60)
		add_child(trial)
		await ticks(2)
		trial.map.bake()
		var cells = trial.level.get_used_cells()
		for edit in 3:
			var cell = cells[(edit * 61 + level_seed * 17) % (cells.size() - 40) + 40]
			for y in range(-5, 3):
				trial.level.set_cell(cell + Vector2i(0, y), edit % 2 - 1, Vector2i.ZERO)
			trial.map.bake()
			var fresh = RustPlatformerLevelMap.new()
			trial.add_child(fresh)
			fresh.character = trial.map.character
			fresh.bake()
			var differs = func(top):
				var ends = [trial.body.position, trial.standing_on(top)]
				return trial.map.callv("can_reach", ends) != fresh.callv("can_reach", ends)
			same(trial.level.tops.filter(differs), [], "seed %d, edit %d" % [level_seed, edit])
		trial.free()


func test_a_saved_map_answers_without_a_bake():
	await on_grounds([HOME, STEP])
	map.bake()
	var path = SAVED % OS.get_process_id()
	same(ResourceSaver.save(map.data, path), OK, "saved")
	await on_grounds([HOME, STEP])
	map.data = load_on_thread(path)
	DirAccess.remove_absolute(path)
	check(not map.is_stale(), "fresh")
	check_replay(ON_STEP)


func test_unreadable_data_is_reported_and_kept():
	await on_grounds([HOME])
	map.bake()
	var plain = map.data.bytes.decompress_dynamic(-1, FileAccess.COMPRESSION_GZIP)
	for fault in [[3, "a later version"], [40, "damaged"]]:
		var spoilt = plain.duplicate()
		spoilt[fault[0]] += 1
		var data = RustPlatformerLevelMapData.new()
		expect_message(fault[1])
		data.bytes = spoilt.compress(FileAccess.COMPRESSION_GZIP)
		same(data.bytes, spoilt.compress(FileAccess.COMPRESSION_GZIP), "the bytes")


func test_a_level_with_no_floor_or_no_end_gets_one_message():
	await on_grounds([])
	expect_message("finds nowhere to stand")
	map.bake()
	check(not reaches(Vector2(50, 0)), "no floor")

	await on_grounds([])
	var plane = level.box(HOME)
	plane.get_child(0).shape = WorldBoundaryShape2D.new()
	plane.position = Vector2(0, 16)
	await ticks(20)
	expect_message("goes on past the edge of the map")
	map.bake()
	check(map.can_reach(hero.global_position, standing(Vector2(500, 16))), "an endless floor")
	map.bounds = Rect2(-200, -200, 400, 400)
	map.bake()
	check(not map.can_reach(hero.global_position, standing(Vector2(500, 16))), "past the bounds")

	await on_grounds([HOME, Rect2(9e6, 9e6, 64, 64), Rect2(-4e6, 5e6, 8e6, 64)])
	map.bake()
	check(reaches(Vector2(50, 0)), "a huge extent")


func test_mistakes_get_one_message_each():
	await on_grounds([HOME])
	expect_message("has not been baked")
	check(not (reaches(Vector2(50, 0)) or reaches(Vector2(40, 0))), "before a bake")
	map.bake()
	expect_message("Keep both finite")
	check(not map.can_reach(Vector2.INF, Vector2.ZERO), "not finite")
	hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	expect_message("top-down character is not mapped")
	map.bake()
	await ticks(3)
	map.character = ^"Nobody"
	expect_message("No character was found")
	map.bake()
	map.bake_over_frames()
