extends "../support/sample_stage.gd"
## The course's level maps, at work for the frog and for the guided run.

var map
var notice
var frog


func test_the_frog_warns_then_chases_down_and_up_and_goes_home():
	await _open_basin()
	var home = frog.position
	_put_hero(106, 0)
	await seconds(0.5)
	check(frog.get_node("Alarm").visible and frog.position == home, "it warns before it moves")
	await until(func(): return heard("launched").size() == 1, "a strike on the floor", 8.0)
	await seconds(1.4)
	same(heard("launched").size(), 1, "strikes while it rests")
	_put_hero(116, 7)
	await until(func(): return heard("launched").size() == 2, "a strike on the top plank", 12.0)
	_put_hero(101, 9)
	await seconds(12.0)
	near(frog.position, home, 1.0, "home again")
	await _close()


func test_the_frog_is_outrun_and_stomped():
	await _open_basin()
	check(frog.speed < hero.speed, "slower than the hero")
	_put_hero(113.3, 7)
	await ticks(3)
	hold("jump")
	await tap("right", 8)
	await until(func(): return not is_instance_valid(frog), "the frog's end")
	same(heard("launched").size(), 1, "bounces")
	await _close()


func test_the_shipped_maps_are_fresh():
	await _open_course()
	for title in ["LevelMap", "FrogMap"]:
		check(
			not scene.get_node(title).is_stale(), title + " is stale. Run cargo xtask sample-maps"
		)
	await _close()


func test_a_second_press_of_the_map_key_plays_to_the_finish():
	await _open_course()
	var bakes = []
	map.baked.connect(func(): bakes.append([hero.position, hero.get_node("Guide").get("_step")]))
	await _press_map_twice()
	await until(func(): return scene.finished, "the finish", 90.0)
	await ticks(2)
	check("navigator played" in scene.get_node("Hud/Status").text, "it says who played")
	check(scene.get_node("Hud/Score").text.ends_with("Not timed"), "no time is shown")
	scene.free()
	same([Ghost.best_run.size(), bakes], [0, []], "ticks kept for the ghost, and bakes")
	await _close()


func test_the_map_key_or_a_move_hands_control_back():
	for key in [KEY_M, "left", "jump"]:
		await _open_course()
		await _press_map_twice()
		await ticks(30)
		check(feet().x > 6, "it set off")
		await tap(key, 30)
		same([map.show_in_game, notice.visible], [key is String, false], "map and notice")
		var start = feet().x
		await tap("left", 20)
		check(feet().x < start - 1, "the keys steer after %s" % key)
	await _close()


func test_one_press_of_the_map_key_keeps_the_run_the_players():
	await _open_course()
	await tap(KEY_M, 30)
	check(map.show_in_game and "M again" in notice.text, "it offers to play: " + notice.text)
	await tap("right", 5)
	await ticks(30)
	check(feet().x < 5 and not hero.get_node("Guide").has_played, "it did not take over")
	await _close()


func test_the_guide_goes_on_from_the_lift():
	await _open_course()
	await seconds(4.0)
	hero.teleport(scene.get_node("Props/Lift").position + Vector2(0, -4))
	await ticks(15)
	await _press_map_twice()
	await until(func(): return scene.finished, "the finish", 12.0)
	await _close()


func test_the_course_has_no_problems():
	await _open_course()
	map.bake()
	same(map.find_problems(), [], "problems")
	await _close()


func test_the_guide_takes_the_lift_when_the_gap_is_too_wide():
	await _open_course()
	hero.dash_enabled = false
	hero.max_air_jumps = 0
	map.bounds = Rect2(147 * 16, 0, 48 * 16, 200)
	_put_hero(149, 11)
	await ticks(3)
	map.bake()
	var lift = scene.get_node("Props/Lift")
	await _press_map_twice()
	var is_over_gap = func():
		return (
			hero.is_on_floor() and absf(hero.position.x - lift.position.x) < 30 and feet().x > 158
		)
	await until(is_over_gap, "a ride", 16.0)
	await until(func(): return scene.finished, "the finish", 16.0)
	await _close()


func test_the_keep_is_proved_and_the_map_key_plays_it_to_the_end():
	await _open("levels/keep")
	await ticks(3)
	map = scene.get_node("LevelMap")
	same(map.find_problems(), [], "problems")
	var order = map.find_order().map(func(step): return str(step.node).get_file())
	same(Array(hero.get_node("Guide").proof.targets), order, "run cargo xtask sample-maps")
	var bakes = []
	map.baked.connect(func(): bakes.append([hero.position, hero.get_node("Guide").get("_step")]))
	await _press_map_twice()
	await until(func(): return scene.finished, "the finish", 90.0)
	same([scene.held, bakes], [["air_jump", "key"], []], "what it took, and bakes")
	await _close()


func _press_map_twice():
	for press in 2:
		await tap(KEY_M)
		await ticked


func _open_course():
	await _open("levels/course")
	map = scene.get_node("LevelMap")
	notice = scene.get_node("Hud/Notice")
	await ticks(3)


func _open_basin():
	await _open_course()
	scene.get_node("Props/Beetle").free()
	frog = scene.get_node("Props/Frog")


func _put_hero(x, above_ground):
	hero.teleport(Vector2(x, GROUND_ROW - above_ground) * 16)
