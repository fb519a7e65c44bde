extends "../support/case.gd"
## Input as real devices give it: leaning, springing back and bouncing.

const ACTIONS = ["move_left", "move_right", "move_up", "move_down"]


func test_a_stick_at_full_tilt_gives_full_speed_and_its_own_heading():
	for changes in Setups.each(
		Setups.each([{}], "deadzone", [0.2, 0.5]), "aim", [30, 45, 100, 200]
	):
		await stage(changes)
		_set_deadzone(changes.deadzone)
		await spawn(Vector2.ZERO, {motion_mode = CharacterBody2D.MOTION_MODE_FLOATING})
		for tilt in [1.0, 0.75]:
			lean(Vector2.from_angle(deg_to_rad(changes.aim)) * tilt)
			await seconds(0.4)
			near(speed(), Input.get_vector.callv(ACTIONS) * 300, 0.1, "velocity")
	_set_deadzone(0.2)


func test_a_diagonal_stick_counts_as_both_directions():
	for changes in Setups.each([{}], "deadzone", [0.2, 0.5]):
		await on_floor(changes, Setups.EVERY_MOVE)
		_set_deadzone(changes.deadzone)
		lean(Vector2.from_angle(deg_to_rad(40)))
		await ticks(3)
		same(hero.move_state, hero.STATE_CROUCH, "down")
		lean(Vector2.from_angle(deg_to_rad(-28)))
		await tap("dash", 2)
		near(speed().angle(), -PI / 4, 0.01, "the dash's heading")
		level.box(Rect2(100, -400, 16, 400))
		await seconds(0.3)
		hero.teleport(Vector2(91.9, -300))
		lean(Vector2.from_angle(deg_to_rad(-45)))
		await seconds(0.3)
		same(hero.move_state, hero.STATE_WALL_SLIDE, "toward the wall")
	_set_deadzone(0.2)


func test_a_thumb_a_little_off_straight_down_does_not_creep():
	await on_floor()
	lean(Vector2(0.15, 0.98))
	await seconds(0.3)
	same(feet().x, 0.0, "place")


func test_a_thumb_that_rolls_off_straight_down_gains_speed_smoothly():
	await on_floor({}, {easing = RustPlatformer.EASING_INSTANT})
	var last = 0.0
	for degrees in 46:
		lean(Vector2.DOWN.rotated(deg_to_rad(-degrees)))
		await ticks(2)
		near(speed().x - last, 10, 10, "gain at %d degrees" % degrees)
		last = speed().x
	near(last, 212.1, 0.1, "on the diagonal")


func test_a_diagonal_runs_slower_unless_the_stick_sets_no_speed():
	for changes in [{sets_speed = true, speed = 212.1}, {sets_speed = false, speed = 300}]:
		await on_floor(changes, {stick_sets_speed = changes.sets_speed})
		lean(Vector2.from_angle(-PI / 4))
		await seconds(0.4)
		near(speed().x, changes.speed, 0.1, "speed")
	lean(Vector2(-0.25, 0))
	await seconds(0.6)
	near(speed().x, -300, 0.1, "any lean")


func test_a_stick_that_springs_back_does_not_turn_it():
	for changes in Setups.each(Setups.RATES, "past", [0.25, 0.45]):
		await on_floor(changes)
		lean(Vector2.RIGHT)
		await seconds(0.2)
		lean(Vector2(-changes.past, 0))
		await seconds(1.0 / 30)
		lean(Vector2.ZERO)
		await seconds(0.2)
		same(heard("facing_changed"), [], "turns")
		lean(Vector2(-changes.past, 0))
		await seconds(0.1)
		same(hero.facing, -1, "a slight lean that lasts")


func test_reports_up_though_no_move_uses_it():
	await on_floor()
	await tap("up", 2)
	same(hero.input_move, Vector2.UP, "input_move")


func test_a_stick_that_trembles_at_half_lean_keeps_a_slide_or_a_crouch():
	var moves = {wall_slide_enabled = true, crouch_enabled = true, input_source = 1}
	for changes in Setups.each(Setups.RATES, "way", [Vector2.RIGHT, Vector2.DOWN]):
		await on_floor(changes, moves)
		level.box(Rect2(8.1, -400, 32, 400))
		await stop_at(Vector2(0, -300 * changes.way.x))
		hero.input_move = changes.way
		await seconds(0.2)
		events.clear()
		for tick in 30:
			hero.input_move = changes.way * [0.46, 0.54][tick % 2]
			await ticked
		same(events, [], "signals")
		hero.input_move = changes.way * 0.3
		await ticks(2)
		same(heard("state_changed").size(), 1, "changes once it is let back")


func test_a_key_that_bounces_does_not_cut_the_jump():
	for changes in Setups.RATES:
		await on_floor(changes)
		hold("jump")
		await ticks(2)
		release("jump")
		hold("jump")
		near(await peak(1.0, 0.0), FULL_JUMP, 0.15, "height")


func test_a_text_field_takes_only_the_keyboard():
	await on_floor()
	var field = LineEdit.new()
	level.add_child(field)
	field.grab_focus()
	await tap("jump", 5)
	same(heard("jumped"), [], "typed")
	await get_tree().process_frame
	Input.action_press("jump")
	Input.action_press("move_right")
	near(await peak(), FULL_JUMP, 0.15, "a script's jump")
	check(feet().x > 200, "a script's run")
	["jump", "move_right"].map(Input.action_release)


func test_a_held_jump_goes_on_in_a_new_node():
	for changes in Setups.RATES + Setups.DRIVES:
		await on_floor(changes)
		hold("jump")
		await seconds(0.1)
		var saved = hero.snapshot
		hero.free()
		hero = level.place(RustPlatformer.new(), Vector2(0, -500))
		drive(hero)
		hero.snapshot = saved
		near(await peak(1.0, 0.0), FULL_JUMP, 0.15, "height")


func _set_deadzone(deadzone):
	ACTIONS.map(InputMap.action_set_deadzone.bind(deadzone))


func test_a_stick_that_trembles_at_its_deadzone_keeps_one_state():
	for changes in Setups.RATES:
		await on_floor(changes)
		var edge = InputMap.action_get_deadzone("move_right")
		for tick in setup.rate:
			lean(Vector2(edge + [0.02, -0.02, -0.01][tick % 3], 0))
			await ticked
		same(heard("state_changed").size(), 1, "changes")
		await seconds(0.2)
		same(hero.move_state, hero.STATE_IDLE, "once it rests inside")
