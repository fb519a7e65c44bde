extends "../support/case.gd"


func test_wasd_and_arrows():
	for keys in [[KEY_D, KEY_A], [KEY_RIGHT, KEY_LEFT]]:
		await on_floor()
		await tap(keys[0], 20)
		near(speed().x, 300, 0.01, "right")
		await tap(keys[1], 30)
		near(speed().x, -300, 0.01, "left")


func test_a_gamepad_stick_scales_the_speed():
	await on_floor()
	_move_stick(0.6)
	_press_pad(true)
	await seconds(0.5)
	near(speed().x, 150.0, 0.1, "half way past the dead zone")
	near(hero.input_move.x, 0.5, 0.001, "input_move")
	check(hero.input_jump and heard("jumped").size() == 1, "the button jumps")
	_move_stick(0.0)
	_press_pad(false)


func test_suffix_and_renamed_actions():
	await on_floor({}, {action_suffix = "_p2"})
	await tap(KEY_D, 10)
	same(feet().x, 0.0, "the other player's key")
	await tap(KEY_RIGHT, 10)
	check(speed().x > 100, "its own key")
	hero.action_suffix = ""
	hero.action_jump = "dash"
	hero.action_right = ""
	hold("right")
	await tap("dash", 20)
	same([heard("jumped").size(), speed().x], [1, 0.0], "a renamed and an unused action")


func test_manual_input_ignores_the_keyboard():
	await on_floor({}, {input_source = RustPlatformer.INPUT_MANUAL, action_jump = "unknown"})
	hold("left")
	hero.input_move = Vector2(5, 0)
	hero.input_jump = true
	near(await peak(2.0), FULL_JUMP, 0.1, "apex")
	same([heard("jumped").size(), speed().x], [1, 300.0], "jumps and speed")


func test_disabled_controls_still_fall_and_brake():
	await on_floor()
	hold("right")
	await tap("jump", 15)
	hero.controls_enabled = false
	await seconds(1.0)
	hold("jump")
	await ticks(3)
	check(hero.is_on_floor() and hero.velocity == Vector2.ZERO, "came to rest")
	hero.controls_enabled = true
	await ticks(3)
	same(heard("jumped").size(), 1, "a key that was already down does not jump")
	check(speed().x > 0, "runs again")


func test_lock_controls_lasts_as_set():
	for changes in Setups.RATES:
		await on_floor(changes)
		hero.lock_controls(0.2)
		hero.lock_controls(0.1)
		hold("right")
		hold("jump")
		await seconds(0.2)
		near(speed().x, 0.0, 0.0, "while locked")
		await ticked
		check(speed().x > 0 and hero.is_on_floor(), "runs, and does not jump")
		same(heard("jump_missed")[0][1], hero.MISSED_LOCKED, "reason")


func test_edges_inside_one_tick():
	await on_floor()
	hold("jump")
	release("jump")
	check(await peak() < 30 and heard("jumped").size() == 1, "a press and release is a hop")
	hold("jump")
	await seconds(1.0)
	release("jump")
	hold("jump")
	near(await peak(), FULL_JUMP, 0.1, "a release and press is a new jump")


func test_an_action_pressed_during_the_physics_frame_counts_once():
	await on_floor({}, {max_air_jumps = 1})
	await get_tree().physics_frame
	Input.action_press("jump")
	near(await peak(), FULL_JUMP, 0.1, "apex")
	Input.action_release("jump")
	same(heard("jumped").size(), 1, "jumps")


func test_a_release_during_a_pause_cuts():
	await on_floor()
	hold("jump")
	await ticks(3)
	get_tree().paused = true
	await ticks(2)
	release("jump")
	await ticks(5)
	get_tree().paused = false
	near(await peak(1.0, 0.0), 18.8 + 175.5 * 175.5 / 1960, 0.3, "height")


func test_the_key_that_unpauses_does_not_jump():
	await on_floor()
	get_tree().paused = true
	await ticks(3)
	hold("jump")
	get_tree().paused = false
	await seconds(0.3)
	same(heard("jumped"), [], "jumps")
	release("jump")
	await ticked
	await tap("jump")
	same(heard("jumped").size(), 1, "the next press")


func test_typing_does_not_play_but_a_gamepad_does():
	for field in [LineEdit.new(), TextEdit.new()]:
		await on_floor()
		level.add_child(field)
		field.grab_focus()
		hold("jump")
		hold(KEY_D)
		await ticks(10)
		field.release_focus()
		release(KEY_D)
		await ticks(3)
		same([events, feet().x], [[], 0.0], "typed keys")
		release("jump")
		field.grab_focus()
		await ticked
		_press_pad(true)
		await ticks(2)
		_press_pad(false)
		same(heard("jumped").size(), 1, "gamepad jumps")


func test_a_new_project_plays_with_ui_actions_and_one_warning():
	await stage()
	for action in ["move_left", "move_right", "move_down", "jump"]:
		InputMap.erase_action(action)
	expect_message('no action named "move_left", "move_right", "jump". Add')
	level.ground(FLOOR)
	await spawn(Vector2(-100, 0))
	await spawn()
	hold("right")
	await tap("jump", 30)
	check(feet().x > 50 and heard("jumped").size() == 1, "runs and jumps")
	InputMap.load_from_project_settings()


func test_a_misspelt_action_warns_once_and_works_when_added():
	expect_message('no action named "jmup"')
	await on_floor({}, {action_jump = "jmup"})
	await tap("jump", 5)
	same(heard("jumped"), [], "before")
	InputMap.add_action("jmup")
	InputMap.action_add_event("jmup", InputMap.action_get_events("jump")[0])
	await tap("jump", 5)
	same(heard("jumped").size(), 1, "after")
	InputMap.erase_action("jmup")
	await ticks(5)


func test_moves_that_are_off_need_no_actions():
	await stage()
	for action in ["move_up", "move_down", "dash"]:
		InputMap.erase_action(action)
	level.ground(FLOOR)
	await spawn()
	await tap("right", 5)
	check(feet().x > 0, "runs")
	expect_message('no action named "dash"')
	hero.dash_enabled = true
	await ticks(5)
	InputMap.load_from_project_settings()


func _move_stick(value):
	var event = InputEventJoypadMotion.new()
	event.axis = JOY_AXIS_LEFT_X
	event.axis_value = value
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _press_pad(pressed):
	var event = InputEventJoypadButton.new()
	event.button_index = JOY_BUTTON_A
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()
