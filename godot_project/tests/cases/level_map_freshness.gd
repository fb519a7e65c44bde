extends "../support/mapping.gd"
## The level map in a running game, whose level and character change.

const HOME = Rect2(-64, 0, 128, 32)
const STEP = Rect2(128, -32, 64, 32)
const ON_STEP = Vector2(160, -32)
const LONG_FLOOR = Rect2(-64, 0, 512, 32)
const PAST_DOOR = Vector2(300, 0)
const DOOR = Rect2(128, -304, 16, 304)


func test_after_random_edits_a_bake_answers_as_one_from_nothing():
	var random = RandomNumberGenerator.new()
	for level_seed in 4:
		random.seed = level_seed
		await on_grounds([HOME], {zones_enabled = true}, {ground = "tiles"})
		var blocks = []
		for index in 6:
			var corner = Vector2(96 + 112 * index, 16 * random.randi_range(-2, 2))
			blocks.append(level.box(Rect2(corner, Vector2(48, 16))))
		map.goal = map.get_path_to(marker(Vector2(680, -50), "Exit"))
		map.bake()
		for edit in 6:
			var what = _edit_at_random(blocks, random)
			check(map.is_stale(), "stale after " + what)
			map.bake()
			var fresh = map.duplicate()
			fresh.data = null
			level.add_child(fresh)
			fresh.bake()
			same(_answers(map, blocks), _answers(fresh, blocks), "seed %d, %s" % [level_seed, what])
			fresh.free()


func test_two_bakes_of_the_same_level_are_the_same_bytes():
	var all = []
	for over_frames in [false, true]:
		await on_grounds([HOME, STEP], Setups.EVERY_MOVE, {ground = "tiles"})
		map.call("bake_over_frames" if over_frames else "bake")
		await until(func(): return map.bake_progress == 1.0, "baked", 30.0)
		all.append(map.data.bytes)
	check(all[0] == all[1], "the same")


func test_notices_changes_that_keep_every_box_and_number():
	await on_grounds([HOME, Rect2(128, -32, 32, 32)])
	var swim = RustPlatformerSwim.new()
	hero.add_child(swim)
	var circle = CircleShape2D.new()
	circle.radius = 16
	var edits = [
		func(): level.get_child(1).get_child(0).shape = circle,
		func(): swim.zone_name = &"lava",
		func(): level.get_child(0).get_child(0).one_way_collision = true,
		func(): level.get_child(0).get_child(0).one_way_collision_margin = 4.0,
		func(): level.get_child(0).constant_angular_velocity = 0.001,
		func(): hero.add_collision_exception_with(level.get_child(1)),
	]
	for index in edits.size():
		map.bake()
		check(not map.is_stale(), "fresh before edit %d" % index)
		edits[index].call()
		check(map.is_stale(), "stale after edit %d" % index)


func test_a_question_is_answered_for_the_level_as_it_is_now():
	await on_grounds([LONG_FLOOR])
	map.bake()
	check(reaches(PAST_DOOR), "open")
	var door = level.box(DOOR)
	check(not reaches(PAST_DOOR), "shut")
	door.free()
	map.bake_over_frames()
	check(not reaches(PAST_DOOR), "the old map answers while the game's own bake runs")
	await map.baked
	check(reaches(PAST_DOOR), "open again")


func test_a_navigators_map_follows_a_door_with_no_script():
	await on_grounds([LONG_FLOOR])
	var door = level.box(DOOR)
	map.bake()
	var navigator = navigator_for(hero)
	navigator.target_node = navigator.get_path_to(marker(standing(PAST_DOOR), "Prey"))
	await until(func(): return heard("target_unreachable").size() > 0, "no way")
	door.free()
	await until(func(): return heard("target_reached").size() > 0, "through the door", 10.0)


func test_what_happens_during_a_bake_is_not_in_it():
	await on_grounds([LONG_FLOOR], Setups.EVERY_MOVE.merged({wall_jump_enabled = false}, true))
	map.bake_over_frames()
	var passing = level.box(DOOR)
	await map.baked
	passing.free()
	check(not map.is_stale() and reaches(PAST_DOOR), "no wall is left behind")


func test_a_room_that_comes_on_makes_the_map_stale():
	await on_grounds([HOME, Rect2(128, -32, 256, 32)])
	level.get_child(1).process_mode = PROCESS_MODE_DISABLED
	map.bake()
	check(not reaches(Vector2(340, -32)), "while it is off")
	level.get_child(1).process_mode = PROCESS_MODE_INHERIT
	check(map.is_stale() and reaches(Vector2(340, -32)), "once it is on")


func test_a_bake_leaves_the_data_that_a_scene_has_saved():
	await on_grounds([LONG_FLOOR, DOOR])
	map.bake()
	var saved = RustPlatformerLevelMapData.new()
	saved.bytes = map.data.bytes
	for is_opened in [true, false]:
		await on_grounds([LONG_FLOOR, DOOR])
		map.data = saved
		check(not map.is_stale(), "the saved map is fresh")
		if is_opened:
			level.get_child(1).free()
			map.bake()
		same(reaches(PAST_DOOR), is_opened, "past the door")


func test_never_answers_from_another_levels_data():
	await on_grounds([LONG_FLOOR])
	map.bake()
	for other in [map.data, load("res://tests/promises/level_map_v1.res")]:
		for asker in ["script", "script during a bake", "navigator"]:
			await on_grounds([HOME, Rect2(280, 0, 64, 32)])
			map.data = other
			if asker == "navigator":
				navigator_for(hero).target_position = standing(PAST_DOOR)
				await until(func(): return heard("target_unreachable").size() > 0, "no way", 10.0)
				near(feet(), Vector2.ZERO, 1.0, "it did not set off")
				continue
			if "during" in asker:
				map.bake_over_frames()
			check(not (reaches(PAST_DOOR) or reaches(Vector2(140, -160))), "asked by a " + asker)


func test_a_bake_ends_during_a_pause_and_without_its_character():
	for upset in ["pause", "death"]:
		await on_grounds([HOME, STEP], Setups.EVERY_MOVE)
		hero.add_child(RustPlatformerGlide.new())
		map.baked.connect(events.append.bind(["baked"]))
		map.frame_budget_ms = 20
		map.bake_over_frames()
		if upset == "pause":
			get_tree().paused = true
		else:
			hero.free()
		await until(func(): return ["baked"] in events, "the end after a " + upset, 60.0)


func test_a_bake_while_the_player_is_over_a_pit_keeps_the_levels_start():
	await on_grounds([HOME, STEP])
	map.bake()
	hero.teleport(standing(Vector2(-300, 0)))
	level.box(Rect2(240, -32, 64, 32))
	map.bake()
	check(reaches(Vector2(270, -32)) and map.find_problems().is_empty(), "a good map")


func test_a_navigator_that_falls_out_of_the_level_causes_no_bakes():
	await on_grounds([HOME, STEP])
	map.bake()
	map.baked.connect(events.append.bind(["baked"]))
	var navigator = navigator_for(hero)
	hero.teleport(standing(Vector2(-300, 0)))
	for tick in 900:
		navigator.target_position = standing(ON_STEP)
		await ticked
	same(heard("baked"), [], "bakes")
	check(heard("target_unreachable").size() > 0, "it gave up")


func test_a_second_bake_with_no_change_searches_nothing():
	await on_grounds([Rect2(-2000, 0, 4000, 32), STEP], Setups.EVERY_MOVE)
	map.bounds = Rect2(-300, -300, 600, 400)
	map.bake()
	var data = map.data
	data.changed.connect(events.append.bind(["changed"]))
	map.baked.connect(events.append.bind(["baked"]))
	map.frame_budget_ms = 1
	map.bake_over_frames()
	await ticks(2)
	same([heard("baked").size(), heard("changed").size()], [1, 0], "signals")


func test_a_script_may_free_the_level_after_awaiting_it():
	for awaited in ["baked", "target_reached"]:
		for freed in ["sender", "level"]:
			await on_grounds([HOME, STEP])
			var sender = map if awaited == "baked" else navigator_for(hero)
			map.bake_over_frames()
			sender.set("target_position", standing(Vector2(40, 0)))
			await Signal(sender, awaited)
			(sender if freed == "sender" else level).free()
			await ticks(3)
			check(not is_instance_valid(sender), "freed after " + awaited)


func test_data_with_a_byte_after_it_gets_one_message():
	await on_grounds([HOME])
	map.bake()
	for bytes in [map.data.bytes + PackedByteArray([7]), map.data.bytes.slice(0, -3), [1, 2, 3]]:
		var data = RustPlatformerLevelMapData.new()
		expect_message("damaged")
		data.bytes = bytes
		same(data.bytes, PackedByteArray(bytes), "the bytes are kept")


func _edit_at_random(blocks, random):
	var block = blocks[random.randi() % blocks.size()]
	var collider = block.get_child(0)
	var edits = {
		"a move": func(): block.position += Vector2(random.randi_range(-3, 3) * 8 + 4, -24),
		"a size": func(): collider.shape.size.x += 8,
		"one-way": func(): collider.one_way_collision = not collider.one_way_collision,
		"a switch": func(): collider.disabled = not collider.disabled,
		"a hazard": func(): block.set_meta("hazard", not block.get_meta("hazard", false)),
		"ice": func(): block.set_meta("traction", random.randf_range(0.3, 0.9)),
		"tiles": func(): level.tiles(Rect2(random.randi_range(5, 40) * 16, -96, 32, 16)),
		"the speed": func(): hero.speed += 30,
		"an air jump": func(): hero.max_air_jumps = 1 - hero.max_air_jumps,
		"the body": func(): hero.get_child(0).shape.size.x += 2,
	}
	var what = "a switch" if collider.disabled else edits.keys()[random.randi() % edits.size()]
	edits[what].call()
	return what


func _answers(from, blocks):
	var tops = blocks.map(func(block): return standing(block.position - Vector2(0, 8)))
	var reached = tops.map(func(top): return from.can_reach(hero.global_position, top))
	return [
		reached, from.find_problems().map(func(problem): return problem.message.get_slice(".", 0))
	]
