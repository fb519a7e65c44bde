extends "../support/sample_stage.gd"
## What a new player meets in the sample: the ends of a level, the ghost, and a touch screen.

const Fingers = preload("../browser/fingers.gd")
## Each level with its hero, and the least and greatest x of the ground that is shown.
const LEVELS = {
	course = ["Hero", -128, 3136],
	own_moves = ["Hero", -144, 1648],
	keep = ["Hero", 0, 640],
	feel_lab = ["Hero", 0, 424],
	two_players = ["Players/One", 0, 640],
}


func test_no_hero_gets_over_the_end_of_a_level():
	for title in LEVELS:
		for way in [-1, 1]:
			await _open("levels/" + title, LEVELS[title][0])
			var end = LEVELS[title][1 if way < 0 else 2]
			for move in ["wall_jump_enabled", "ledge_grab_enabled", "dash_enabled"]:
				hero.set(move, true)
			hero.input_source = hero.INPUT_MANUAL
			hero.input_move = Vector2(way, -1)
			hero.teleport(Vector2(end - way * 48, -260))
			var furthest = -INF
			for tick in 300:
				hero.input_jump = tick % 16 < 14
				await ticked
				furthest = maxf(furthest, (hero.position.x - end) * way)
			check(furthest < 0, "%s px past the end of %s" % [furthest, title])
	await _close()


func test_a_restart_keeps_the_ghost_and_a_race_has_a_result():
	var results = []
	for ticks_to_finish in [120, 0, 60, 90]:
		await _open("levels/course")
		await tap("right", maxi(ticks_to_finish, 10))
		if ticks_to_finish:
			hero.teleport(scene.get_node("Finish").position)
			await ticks(4)
			results.append(scene.get_node("Hud/Status").text)
	check("ghost by" not in results[0] and "won" not in results[0], results[0])
	check("You beat your ghost by 1.00 s" in results[1], results[1])
	check("Your ghost won by 0.50 s" in results[2], results[2])
	await _close()


func test_it_plays_by_touch_upright_and_sideways():
	var usual = get_window().size
	for size in [Vector2i(320, 640), Vector2i(640, 320)]:
		get_window().size = size
		verdict.context = str(size)
		var fingers = Fingers.new()
		add_child(fingers)
		await fingers.play(verdict)
		fingers.free()
	get_window().size = usual
	get_window().content_scale_size = Vector2i(640, 360)
	get_tree().unload_current_scene()
	await _close()
