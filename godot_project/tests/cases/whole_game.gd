extends "../support/questing.gd"
## The check of a game with keys, doors and rooms. GAME_SEED and GAME_COUNT lengthen its first test.


func test_generated_games_are_judged_as_they_were_built_and_each_proof_is_played():
	var first = int(OS.get_environment("GAME_SEED"))
	var count = int(OS.get_environment("GAME_COUNT")) if OS.has_environment("GAME_COUNT") else 6
	var played = 0
	# In game 116, a run from one lift to the next would wait half an hour for both. In 7046, the
	# jump off a lift passes through the key before a drop. In 9048, one jump leads from lift to lift.
	for game_seed in range(first, first + count) + [116, 7046, 9048]:
		var quest = Quest.new(game_seed, folder)
		await open_game(quest.paths)
		verdict.context = "in game %d, %s: %s" % [game_seed, quest.flaw, quest.story]
		map.goal_needs = quest.goal_needs
		var said = messages()
		var truth = Quest.FLAWS[quest.flaw]
		check(truth[0] in said if truth[0] else said.is_empty(), "it said: " + said.left(300))
		for other in Quest.FLAWS.keys().filter(func(flaw): return flaw not in ["none", quest.flaw]):
			check(Quest.FLAWS[other][0] not in said, "it also said: " + Quest.FLAWS[other][0])
		var order = map.find_order()
		if same(not order.is_empty(), truth[1], "whether there is an order") and truth[1]:
			played += int(check(await play_order(order), "the proof ended at %s" % feet()))
		quest.remove()
		if (game_seed - first) % 50 == 49:
			print("  %d games" % (game_seed - first + 1))
	print("  %d games, and %d proofs played" % [count + 3, played])


func test_a_problem_names_the_place_what_is_held_and_the_steps():
	var quest = Quest.new(1, folder, {flaw = "early drop", rooms = 2, locks = ["door"]})
	await open_game(quest.paths)
	var problem = map.find_problems()[0]
	same([problem.scene, Array(problem.holds)], [quest.paths[1], ["door0"]], "its room and keys")
	check(problem.steps[0].begins_with("take") and "Exit" in problem.steps[1], str(problem.steps))
	check(problem.position.x > 100 and "holds door0" in problem.message, str(problem))
	quest.remove()


func test_only_a_room_that_changed_is_baked_again():
	var quest = Quest.new(0, folder, {flaw = "none", rooms = 3, locks = ["door"]})
	await open_game(quest.paths)
	var baked = {}
	map.room_baked.connect(func(scene): baked[scene] = true)
	map.find_problems()
	same(baked.size(), 3, "rooms at first")
	baked.clear()
	level.box(Rect2(20, -16, 16, 16)).reparent(room)
	same([map.find_problems(), baked.keys()], [[], [quest.paths[0]]], "after an edit")
	quest.remove()


func test_a_first_room_that_is_instanced_in_a_main_scene_counts_once():
	var quest = Quest.new(0, folder, {flaw = "none", rooms = 2, locks = ["door"]})
	await open_game(quest.paths)
	[hero, map].map(func(node): node.reparent(level))
	map.character = map.get_path_to(hero)
	var second = load(quest.paths[1]).instantiate()
	var back = RustPlatformerLink.new()
	back.end_scene = quest.paths[0]
	back.end_node = ^"Entrance"
	second.add_child(back)
	back.owner = second
	second.get_node("Goal").set_meta("opens_with", "door0:2")
	var scene = PackedScene.new()
	scene.pack(second)
	ResourceSaver.save(scene, quest.paths[1])
	second.free()
	check("the game has only 1" in messages(), messages())
	same(map.get_report().count("<svg"), 2, "rooms")
	quest.remove()


func test_a_missing_scene_or_node_is_named():
	var quest = Quest.new(0, folder, {flaw = "none", rooms = 2, locks = []})
	await open_game(quest.paths)
	room.get_node("Exit").end_node = ^"Cellar"
	check('comes out at "Cellar"' in messages(), messages())
	room.get_node("Exit").end_scene = "res://nowhere.tscn"
	check('leads to "res://nowhere.tscn"' in messages(), messages())
	check("no link leads to that scene" in messages(), messages())
	quest.remove()


func test_wrong_marks_get_clear_messages():
	var door = await _one_room()
	var mistakes = [
		["opens_with", 3, "which is no String"],
		["opens_with", "key:many", "a count from 1"],
		["opens_with", "key:2", "the game has only 1"],
		["opens_with", "kye", 'The nearest name is "key"'],
		["one_use", "yes", "which is no bool"],
	]
	for mistake in mistakes:
		door.set_meta(mistake[0], mistake[1])
		check(mistake[2] in messages(), messages())
	level.get_node("Key").set_meta("one_use", true)
	check("nothing to stand on" in messages(), messages())


func test_the_goal_a_link_and_a_tile_layer_can_be_shut():
	var door = await _one_room()
	door.free()
	for kind in ["goal", "link", "tiles"]:
		var lock = level.get_node("Goal")
		if kind != "goal":
			lock.remove_meta("opens_with")
			lock = level.tiles(Rect2(128, -208, 16, 208))
		if kind == "link":
			lock = link(Vector2(100, 0), Vector2(180, 0))
		elif kind == "tiles":
			level.find_children("*", "RustPlatformerLink", false, false)[0].free()
		lock.set_meta("opens_with", "key")
		var order = map.find_order().map(func(step): return [str(step.node), Array(step.holds)])
		same(order, [["Key", ["key"]], ["Goal", ["key"]]], "the order with a shut " + kind)


func test_a_door_with_a_script_is_shut_all_the_same():
	(await _one_room()).free()
	var script = GDScript.new()
	script.source_code = "extends AnimatableBody2D\nfunc _physics_process(_delta): pass"
	script.reload()
	level.box(Rect2(128, -200, 16, 200), {meta = {opens_with = "key"}}, script.new())
	level.get_node("Key").position.x = 200
	check("behind its own door" in messages(), messages())


func test_an_unmarked_wall_that_a_script_may_move_proves_nothing():
	for has_key in [true, false]:
		(await _one_room()).free()
		if not has_key:
			level.get_node("Key").free()
		var script = GDScript.new()
		script.source_code = "extends AnimatableBody2D\nfunc _physics_process(_delta): pass"
		script.reload()
		var wall = level.box(Rect2(128, -200, 16, 200), {}, script.new())
		wall.name = "Gate"
		map.bake()
		check('a script moves "Gate"' in messages() and not map.can_reach_goal(), messages())
		var past = link(Vector2(100, 0), Vector2(180, 0))
		same([messages(), map.can_reach_goal()], ["", true], "with a link")
		past.free()
		wall.position.x = -200
		await ticks(3)
		same([messages(), map.can_reach_goal()], ["", true], "out of the way")


func test_a_sequence_break_does_not_list_the_key_that_it_skips():
	var door = await _one_room()
	door.position.x = -150
	level.get_node("Key").position.x = 0
	map.goal_needs = ["key"]
	same(
		[map.find_problems()[0].holds.size(), map.find_problems()[0].steps.size()],
		[0, 1],
		messages()
	)


func test_a_key_that_the_game_could_not_give_is_a_problem():
	await _one_room()
	level.get_node("Key").free()
	var faults = [
		["collision_mask", 1 << 9, "never notices"],
		["monitoring", false, "never notices"],
		["disabled", true, "no collision shape"],
		["process_mode", Node.PROCESS_MODE_DISABLED, "is disabled"],
		["metadata/appears_with", "key", "behind its own door"],
	]
	for fault in faults:
		for is_mark_on_parent in [false, true]:
			var area = level.area(Rect2(-60, -16, 8, 8))
			var key = marker(Vector2.ZERO, "Key") if is_mark_on_parent else area
			if is_mark_on_parent:
				area.reparent(key)
			key.set_meta("grants", "key")
			same(messages(), "", "a sound key")
			var holder = {"disabled": area.get_child(0), "metadata/appears_with": key}
			holder.get(fault[0], area).set(fault[0], fault[1])
			check(fault[2] in messages(), "%s: %s" % [fault, messages()])
			key.free()


func test_a_goal_that_cannot_notice_the_character_is_a_problem():
	var door = await _one_room()
	var goal = level.area(Rect2(240, -16, 8, 8))
	map.goal = map.get_path_to(goal)
	for is_game in [true, false]:
		if not is_game:
			[door, level.get_node("Key")].map(func(node): node.free())
			map.bake()
		goal.collision_mask = 1
		goal.monitoring = false
		same(messages(), "", "with a goal that the game switches on later")
		goal.collision_mask = 1 << 9
		check("never notices" in messages(), "with the wrong mask: " + messages())


func test_a_key_a_link_and_the_goal_wait_for_the_marks_above_them():
	for changes in Setups.each(
		Setups.each([{}], "kind", ["key", "link", "goal"]), "mark", ["opens_with", "appears_with"]
	):
		await on_grounds([Rect2(-96, 0, 400, 32)], {}, changes)
		var goal = marker(Vector2(240, -8), "Goal")
		var chest = marker(Vector2.ZERO, "Chest")
		chest.set_meta(setup.mark, "lamp")
		var inner = goal
		if setup.kind == "key":
			inner = marker(Vector2(60, -8), "Key")
			inner.set_meta("grants", "key")
			goal.set_meta("opens_with", "key")
		elif setup.kind == "link":
			level.box(Rect2(128, -200, 16, 200))
			inner = link(Vector2(100, 0), Vector2(180, 0))
		inner.reparent(chest)
		map.goal = map.get_path_to(goal)
		var lamp = marker(Vector2(-60, -300), "Lamp")
		lamp.set_meta("grants", "lamp")
		check(not map.can_reach_goal(), "it is finished with the lamp out of reach")
		lamp.position.y = -8
		check(map.can_reach_goal() and map.find_order()[0].node == ^"Lamp", messages())


func test_a_slip_in_goal_needs_gets_the_nearest_name_and_nothing_more():
	await _one_room()
	for names in [["kye", "key"], ["dsah", "dash"]]:
		map.goal_needs = [names[0]]
		same(map.find_problems().size(), 1, "problems")
		check('The nearest name is "%s"' % names[1] in messages(), messages())


func test_a_platform_whose_animation_is_switched_off_is_not_ridden():
	await on_grounds([Rect2(-96, 0, 160, 32), Rect2(416, 0, 96, 32)])
	map.goal = map.get_path_to(marker(Vector2(480, -8), "Goal"))
	var body = level.box(Rect2(72, 0, 64, 8), {}, AnimatableBody2D.new())
	var ends = [body.position, body.position + Vector2(272, 0)]
	var player = Quest.Lifts.player_of(".:position", ends, 5.0)
	player.autoplay = "move"
	body.add_child(player)
	map.bake()
	same(messages(), "", "while it plays")
	for fault in [{active = false}, {active = true, process_mode = PROCESS_MODE_DISABLED}]:
		fault.keys().map(func(key): player.set(key, fault[key]))
		check("cannot be reached" in messages(), str(fault))


func test_a_key_over_a_pit_is_of_no_use():
	await _one_room()
	level.get_node("Key").position = Vector2(-150, 80)
	same(map.find_order(), [], "an order")


func test_a_granted_move_of_the_games_own_is_off_until_then():
	await on_grounds([Rect2(-96, 0, 160, 32), Rect2(330, 64, 160, 32)])
	var glide = RustPlatformerGlide.new()
	glide.name = "Glide"
	glide.enabled = false
	hero.add_child(glide)
	marker(Vector2(-60, -8), "Feather").set_meta("grants", "glide")
	map.goal = map.get_path_to(marker(Vector2(400, 56), "Goal"))
	same(map.find_order().map(func(step): return str(step.node)), ["Feather", "Goal"], "order")
	check(not glide.enabled, "the real one is left off")


func test_a_game_past_a_limit_is_refused():
	await _one_room()
	for index in 64:
		marker(Vector2(index, -8), "Spare").set_meta("grants", "key")
	var baked = []
	map.room_baked.connect(baked.append)
	check("over 64 nodes" in messages() and baked.is_empty(), messages())


func test_another_rooms_scripts_do_not_run_and_names_stay_text_in_the_report():
	var quest = Quest.new(0, folder, {flaw = "none", rooms = 2, locks = []})
	var second = load(quest.paths[1]).instantiate()
	var script = GDScript.new()
	script.source_code = "extends Node2D\nfunc _ready(): Engine.set_meta('ran', 1)"
	script.reload()
	second.set_script(script)
	second.get_node("Goal").set_meta("opens_with", "<script>")
	var scene = PackedScene.new()
	scene.pack(second)
	ResourceSaver.save(scene, quest.paths[1])
	second.free()
	await open_game(quest.paths)
	var report = map.get_report()
	check("&lt;script&gt;" in report and "<script>" not in report, "the name")
	same([report.count("<svg"), Engine.has_meta("ran")], [2, false], "pictures, and the script")
	quest.remove()


func _one_room():
	await on_grounds([Rect2(-96, 0, 400, 32)])
	marker(Vector2(-60, -8), "Key").set_meta("grants", "key")
	map.goal = map.get_path_to(marker(Vector2(240, -8), "Goal"))
	return level.box(Rect2(128, -200, 16, 200), {meta = {opens_with = "key"}})
