extends "../support/sample_stage.gd"
## Plays the sample with real key events.


func test_a_scripted_player_finishes_the_course_and_the_ghost_repeats_it():
	await _open("levels/course")
	var path = []
	hero.after_move.connect(
		func(_delta): path.append_array([] if scene.finished else [hero.position])
	)
	for leg in [_cross_the_meadow, _pass_the_planks, _climb_and_leap, _scale_the_walls, _ride_home]:
		await leg.call()
	check(scene.finished, "finished")
	for wanted in ["dropped_through", "dashed", "launched"]:
		check(heard(wanted).size() > 0, wanted)
	var kinds = heard("jumped").map(func(event): return event[1])
	check(hero.JUMP_AIR in kinds and hero.JUMP_WALL in kinds, "air and wall jumps")

	await _open("levels/course")
	var ghost = scene.get_node("Ghost")
	var replay = []
	ghost.after_move.connect(func(_delta): replay.append(ghost.position))
	await ticks(path.size() + 60)
	same([replay.size(), ghost.visible], [path.size(), true], "it stops at the flag, and waits")
	var astray = range(path.size()).filter(func(i): return replay[i].distance_to(path[i]) > 0.5)
	# Only the crate, which the ghost does not push, may part it from the recorded path.
	same(astray.filter(func(tick): return path[tick].x < 182 * 16), [], "ticks off the path")
	near(ghost.position, path[-1], 0.01, "where the ghost ends")
	await _close()


func test_a_scripted_player_gets_past_each_obstacle_with_its_move():
	await _open("levels/own_moves")
	var used = {}
	hero.after_move.connect(func(_delta): used[hero.current_move] = true)
	hold("right")
	await until(func(): return feet().x > 11, "the tunnel")
	hold("down")
	await until(func(): return feet().x > 31.5, "diving under the pillar", 8.0)
	release("down")
	hold("up")
	await until(func(): return feet().x > 36, "the far bank")
	await tap("jump", 20)
	await until(func(): return feet().x > 43.5, "the wall")
	hold("dash")
	await until(func(): return feet().x > 45, "the top")
	["dash", "up"].map(release)
	await until(func(): return feet().x > 50.7, "the edge")
	hold("jump")
	await until(func(): return feet().x > 66.5, "the glide's end", 5.0)
	release("jump")
	await until(func(): return feet().x > 72.7 and hero.is_on_floor(), "the bank")
	await tap("jump", 20)
	await until(func(): return feet().x > 79.5, "the swing")
	await tap("jump", 25)
	await until(func(): return feet().x > 89, "the stone")
	release("right")
	await tap("jump", 15)
	await tap("dash", 60)
	await _run_to(99)
	same([scene.finished, used.size()], [true, 7], "finished, with every move and with none")
	await _close()


func test_a_fall_returns_to_the_checkpoint():
	await _open("levels/course")
	hero.teleport(Vector2(81.5 * 16, 150))
	await ticks(30)
	await tap("right", 50)
	var fade = scene.get_node("Hud/FallFade")
	var darkness = await sample(2.0, func(): return fade.color.a)
	check(darkness.max() > 0.9 and darkness[-1] == 0, "the screen went dark and cleared")
	near(feet(), Vector2(81.5, 9), 0.1, "at the flag")
	await _close()


func test_holding_z_runs_the_hero_the_lift_and_the_enemies_backward():
	await _open("levels/course")
	await ticks(5)
	var nodes = ["Hero", "Props/Lift", "Props/Beetle"].map(scene.get_node)
	var before = nodes.map(func(node): return node.position)
	await tap("right", 40)
	for index in nodes.size():
		check(nodes[index].position.distance_to(before[index]) > 15, "%s moved" % nodes[index])
	await tap(KEY_Z, 41)
	for index in nodes.size():
		near(nodes[index].position, before[index], 1.0, "%s is back" % nodes[index])
	await _close()


func test_only_the_nearest_sign_is_shown():
	await _open("levels/course")
	var panel = scene.get_node("Hud/SignPanel")
	await _run_to(11)
	same([panel.visible, panel.text], [true, scene.get_node("Signs/Jump").text], "by a sign")
	hold("left")
	await until(func(): return feet().x < 0, "walking away")
	check(not panel.visible, "hidden")
	await _close()


func test_a_star_counts_once():
	await _open("levels/course")
	hero.teleport(scene.get_node("Stars/Star2").position + Vector2(0, 55))
	await ticks(5)
	await tap("jump", 60)
	check(scene.get_node("Hud/Score").text.begins_with("Stars 1/5"), "one of five")
	await _close()


func test_the_menu_opens_each_level_and_each_leads_back():
	for index in 6:
		get_tree().change_scene_to_file("res://demo/menu.tscn")
		await ticks(5)
		for i in index:
			await tap(KEY_DOWN)
		await tap(KEY_ENTER)
		await ticks(5)
		var title = get_tree().current_scene.name
		same(
			str(title),
			["Course", "Keep", "OwnMoves", "FeelLab", "TwoPlayers", "TopDown"][index],
			"level"
		)
		await tap(KEY_ESCAPE)
		await ticks(5)
		same(str(get_tree().current_scene.name), "Menu", "after Escape")
	get_tree().unload_current_scene()
	await _close()


func test_the_feel_lab_tunes_live_and_explains_a_late_press():
	await _open("levels/feel_lab")
	var panel = scene.get_node("Hud/Panel")
	panel.apply_preset("classic")
	for key in [KEY_TAB, KEY_ENTER, KEY_DOWN, KEY_DOWN, KEY_RIGHT, KEY_TAB]:
		await tap(key, 2)
	near(hero.jump_buffer_time, 0.11, 1e-4, "the keys moved a slider, after a preset")
	check(hero.controls_enabled and hero.position.x == 56, "and nothing else")
	hold("right")
	await until(func(): return not hero.is_on_floor(), "running off")
	await ticks(7)
	await tap("jump", 10)
	same(hero.get_node("Debug").last_press, "No jump: 33 ms after coyote time ended", "explanation")
	release("right")
	await until(hero.is_on_floor, "the floor")
	await tap("jump", 2)
	await until(
		func(): return hero.velocity.y > 0 and hero.test_move(hero.transform, Vector2(0, 12)),
		"the fall"
	)
	await tap("jump", 8)
	check("buffered for" in hero.get_node("Debug").last_press, hero.get_node("Debug").last_press)
	await _close()


func test_two_players_move_apart_and_score():
	await _open("levels/two_players", "Players/Two")
	await tap(KEY_LEFT, 10)
	check(hero.position.x < 576 and scene.get_node("Players/One").position.x == 64, "only blue ran")
	hero.teleport(scene.get_node("Star").position)
	await ticks(5)
	same(scene.scores, [0, 1], "scores")
	for star in 6:
		hero.teleport(scene.get_node("Star").position)
		await ticks(5)
	check(scene.scores == [0, 5] and "Blue wins" in scene.get_node("Hud/Status").text, "the end")
	await _close()


func test_the_presets_play_at_once_and_feel_different():
	var reaches = []
	for preset in ["classic", "tight", "floaty", "heavy"]:
		await stage({preset = preset})
		level.box(FLOOR)
		hero = load("res://addons/rust_platformer/presets/%s.tscn" % preset).instantiate()
		hero.position.y = -17
		level.add_child(hero)
		await ticks(10)
		hold("right")
		await tap("jump", 2)
		hold("jump")
		await until(func(): return hero.is_on_floor(), "landing")
		var reach = hero.position.x
		check(
			reaches.all(func(other): return absf(other - reach) > 15), "%s in %s" % [reach, reaches]
		)
		reaches.append(reach)


func _cross_the_meadow():
	await _leap(14.5, [14])
	await _leap(20.5, [20])
	await _run_to(41)


func _pass_the_planks():
	for plank in [3, 6]:
		await tap("jump", 40)
		await until(func(): return hero.is_on_floor(), "landing")
		near(feet().y, plank, 0.1, "up through a plank")
		await ticked
	await _run_to(47)
	hold("down")
	await tap("jump", 40)
	near(feet().y, 0, 0.1, "dropped back down")
	await _run_to(62)
	release("down")


func _climb_and_leap():
	await _run_to(65)
	await tap("up", 110)
	await _leap(72.8, [24, 24])
	hold("right")
	await until(func(): return feet().x > 86.8, "the edge")
	await tap("jump", 22)
	await tap("dash", 20)
	await _leap(0, [24])


func _scale_the_walls():
	await _leap(104.8, [10])
	hold("right")
	await until(func(): return feet().x > 121, "the shaft", 8.0)
	await tap("jump", 18)
	var toward = "right"
	for attempt in 8:
		if feet().y < 12 or toward == "left":
			await until(func(): return hero.is_on_wall() or feet().x > 122, "a wall")
			release(toward)
			toward = "left" if toward == "right" else "right"
			hold(toward)
			await ticked
			await tap("jump", 14)
	release("left")
	await _run_to(127.5)
	await until(func(): return hero.is_on_floor(), "landing")
	await _run_to(131)
	await tap("jump", 22)
	await ticked
	await tap("jump", 20)
	hold("right")
	await until(func(): return hero.move_state == hero.STATE_LEDGE_HANG, "the ledge")
	await tap("up", 30)
	await _run_to(143)
	await seconds(0.5)
	await _run_to(152, 6.0)


func _ride_home():
	var lift = scene.get_node("Props/Lift")
	await until(func(): return lift.position.x < 153 * 16 + 28, "the lift's arrival", 7.0)
	await _run_to(154)
	await until(func(): return lift.position.x > 167 * 16, "the far side", 7.0)
	await _run_to(190, 6.0)
	await seconds(0.5)


func _run_to(x, limit = 4.0):
	hold("right")
	await until(func(): return feet().x >= x, "reaching %s" % x, limit)
	release("right")
	await ticks(8)


func _leap(from_x, holds):
	hold("right")
	await until(func(): return feet().x >= from_x, "reaching %s" % from_x)
	for length in holds:
		await tap("jump", length)
		await ticked
	await until(func(): return hero.is_on_floor(), "landing")
	release("right")
