extends "../support/case.gd"

const Subclass = preload("../support/subclass.gd")


func test_bad_numbers_in_any_property():
	for property in ClassDB.class_get_property_list("RustPlatformer", true):
		if not (property.type in [TYPE_FLOAT, TYPE_INT] and property.usage & PROPERTY_USAGE_EDITOR):
			continue
		var values = [NAN, INF, -INF, -1.0] if property.type == TYPE_FLOAT else [-1]
		for value in values:
			if property.name == "jump_velocity" and value == -1.0:
				continue
			await on_floor({property = property.name, value = value}, Setups.EVERY_MOVE)
			expect_message(": %s is " % property.name)
			hero.set(property.name, value)
			hold("right")
			await tap("jump", 10)
			await tap("dash", 15)
			check(hero.position.is_finite() and hero.velocity.is_finite(), "finite")
			same(heard("jumped").size(), 1, "still playable")


func test_a_bad_velocity_on_every_tick_is_one_error():
	for where in ["before_move", "after_move"]:
		await on_floor()
		expect_message("velocity is (")
		hero.connect(where, func(_delta): hero.velocity = Vector2(NAN, INF))
		hold("right")
		await seconds(0.5)
		near(feet(), Vector2(120, 0), 0.2, "runs on")


func test_a_huge_velocity_stays_finite():
	await on_floor()
	hero.velocity = Vector2(3e38, -3e38)
	await ticks(10)
	check(hero.position.is_finite() and hero.velocity.is_finite(), "finite")


func test_bad_arguments_change_nothing():
	var mistakes = {
		"launch() was given": func(): hero.launch(Vector2(NAN, 0)),
		"launch(): lock_time is inf": func(): hero.launch(Vector2.ZERO, INF),
		"launch_to_height(): pixels is -5": func(): hero.launch_to_height(-5),
		"teleport() was given": func(): hero.teleport(Vector2(INF, 0)),
		"lock_controls(): seconds is NaN": func(): hero.lock_controls(NAN),
		"step(): delta is -1": func(): hero.step(-1),
		"under a microsecond": func(): hero.step(1e-44),
		"force_jump(): height is NaN": func(): hero.force_jump(NAN),
		'"sped" cannot be modified': func(): hero.add_modifier("a", {speed = 0, sped = 2}),
		'multiplier for "speed" must': func(): hero.add_modifier("a", {speed = "fast"}),
		'multiplier for "friction" must': func(): hero.add_modifier("a", {friction = NAN}),
		"up_direction is (": func(): hero.up_direction = Vector2(NAN, 1),
	}
	for message in mistakes:
		await on_floor({mistake = message})
		expect_message(message)
		for tick in 3:
			mistakes[message].call()
			await ticked
		hold("right")
		await seconds(0.5)
		near(feet(), Vector2(120, 0), 0.2, "runs as ever")


func test_bad_manual_input_and_surfaces():
	await stage()
	level.box(FLOOR, {meta = {traction = "slippery"}})
	await spawn(Vector2.ZERO, {input_source = RustPlatformer.INPUT_MANUAL})
	expect_message("input_move is (")
	expect_message("traction is slippery")
	hero.input_move = Vector2(NAN, 0)
	await ticks(3)
	hero.input_move = Vector2.RIGHT
	await seconds(0.5)
	near(feet(), Vector2(120, 0), 0.2, "runs as ever")


func test_a_script_with_its_own_callbacks_does_not_stop_it():
	await stage()
	level.ground(FLOOR)
	await spawn(Vector2.ZERO, {}, Subclass.new())
	hold("jump")
	near(await peak(), FULL_JUMP, 0.1, "apex")
	check(hero.was_readied and hero.script_ticks > 60 and hero.moves_heard > 60, "the script ran")
	hero.set_physics_process(false)
	await tap("right", 10)
	same(feet().x, 0.0, "set_physics_process(false) stops it")


func test_any_handler_may_do_anything():
	var deeds = {
		tune = func(): hero.jump_height = 50,
		modify = func(): hero.add_modifier("a", {speed = 2}),
		teleport = func(): hero.teleport(Vector2(300, -100)),
		launch = func(): hero.launch(Vector2(100, -200), 0.1),
		rewind = func(): hero.snapshot = hero.snapshot,
		drop = func(): hero.drop_through(),
		reparent = func(): hero.reparent(level.get_child(0)),
		remove = func(): level.remove_child(hero),
		disable = func(): hero.process_mode = Node.PROCESS_MODE_DISABLED,
		queue_free = func(): hero.queue_free(),
	}
	var signals = ["jumped", "landed", "left_floor", "state_changed", "before_move", "after_move"]
	for changes in Setups.each(Setups.each([{}], "deed", deeds.keys()), "on", signals):
		await on_floor(changes, {can_sleep = true})
		var done = []
		var handler = func(_a = null, _b = null):
			done.append(true)
			deeds[changes.deed].call()
		hero.connect(changes.on, handler, CONNECT_ONE_SHOT)
		hold("jump")
		await seconds(2.0)
		same(done.size(), 1, "handler calls")
		if changes.deed == "queue_free":
			check(not is_instance_valid(hero), "freed")
		elif changes.deed == "remove":
			hero.free()
		elif changes.deed != "disable":
			near(hero.global_position.y, -16, 0.2, "back on the floor")


func test_step_refuses_where_it_cannot_work():
	await on_floor({}, {auto_step = false})
	expect_message("called from one of this node's signals")
	hero.after_move.connect(func(delta): hero.step(delta))
	hero.step(0.1)
	await ticks(3)
	expect_message("outside the scene tree")
	var loose = RustPlatformer.new()
	loose.step(0.1)
	loose.teleport(Vector2(5, 5))
	loose.launch_to_height(FULL_JUMP)
	loose.snapshot = loose.snapshot
	same([loose.position, loose.drop_through()], [Vector2(5, 5), false], "outside the tree")
	near(loose.velocity, Vector2(0, -400), 0.01, "launched outside the tree")
	loose.free()
