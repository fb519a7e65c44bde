extends "../support/case.gd"
## The commands and signals that a game builds its own rules from, and shared tuning.


func test_a_forced_jump_is_as_high_from_anywhere():
	for changes in Setups.each(Setups.RATES, "from", ["outside", "before_move", "after_move"]):
		await on_floor(changes, {dash_enabled = true})
		await tap("dash", 2)
		hold("jump")
		await ticked
		if changes.from == "outside":
			hero.force_jump(50)
		else:
			hero.connect(changes.from, hero.force_jump.bind(50).unbind(1), CONNECT_ONE_SHOT)
		near(await peak(0.5), 50, 0.1, "height")
		same(heard("jumped"), [["jumped", hero.JUMP_FORCED]], "jumps")


func test_refills_cancels_unlocks_and_turns():
	await on_floor({}, Setups.EVERY_MOVE)
	hero.teleport(Vector2(0, -900))
	await tap("jump", 2)
	await tap("dash", 2)
	hero.refill_air_moves()
	same([hero.air_jumps_left, hero.air_dashes_left], [1, 1], "refilled")
	hero.cancel_move()
	await ticked
	check(hero.move_state == hero.STATE_FALL and speed().x <= 300, "the dash is over")
	hero.lock_controls(9)
	check(hero.controls_locked, "locked")
	hero.unlock_controls()
	check(not hero.controls_locked, "unlocked")
	hero.facing = -5
	hero.facing = 0
	same([hero.facing, heard("facing_changed")], [-1, [["facing_changed", -1]]], "turned")


func test_an_interruptible_launch_allows_an_air_jump():
	for interruptible in [false, true]:
		await on_floor({}, {max_air_jumps = 1})
		hero.launch(Vector2(0, -900), 0.0, interruptible)
		await ticks(5)
		await tap("jump", 10)
		same(heard("jumped").size(), int(interruptible), "jumps")


func test_names_the_block_that_most_of_the_head_is_under():
	var setups = Setups.each([{}, {shape = "capsule"}, {angle = 90.0}], "ground", ["tiles", "box"])
	for changes in Setups.each(setups, "x", [10, 15, 17, 22, 38]):
		await on_floor(changes)
		var blocks = [0, 16].map(func(x): return level.ground(Rect2(x, -80, 16, 16)))
		await stop_at(Vector2(changes.x - (3 if changes.x == 38 and "shape" in changes else 0), 0))
		await tap("jump", 20)
		var index = int(changes.x > 16)
		var cell = Vector2i(index, -5) if changes.ground == "tiles" else Vector2i.ZERO
		same(heard("head_bumped"), [["head_bumped", blocks[index], cell]], "bumps")


func test_the_run_button():
	await on_floor({}, {run_button_speed = 450.0, action_run = "dash"})
	hold("right")
	hold("dash")
	await seconds(0.5)
	same([speed().x, hero.input_run], [450.0, true], "running")


func test_shared_tuning_wins_while_it_is_set_and_follows_edits():
	await on_floor({}, {speed = 100.0, max_air_jumps = 2})
	var shared = RustPlatformerTuning.new()
	shared.jump_height = 40
	hero.shared_tuning = shared
	hold("right")
	hold("jump")
	near(await peak(), 40, 0.1, "height")
	same(
		[speed().x, hero.speed, hero.air_jumps_left],
		[300.0, 100.0, 2],
		"its feel, and the node's moves"
	)
	shared.speed = 200
	hero.add_modifier("boots", {speed = 1.25})
	await seconds(0.3)
	same(speed().x, 250.0, "edited, under a modifier")
	hero.shared_tuning = null
	await seconds(0.3)
	same(speed().x, 125.0, "the node's own again")


func test_each_preset_is_a_resource_that_loads_on_a_thread():
	for preset in ["classic", "tight", "floaty", "heavy"]:
		var path = "res://addons/rust_platformer/presets/" + preset
		var tuning = load_on_thread(path + ".tres")
		var node = load(path + ".tscn").instantiate()
		for property in ClassDB.class_get_property_list("RustPlatformerTuning", true):
			same(tuning.get(property.name), node.get(property.name), preset + " " + property.name)
		node.free()


func test_the_previewed_gap_is_the_widest_that_is_cleared():
	for changes in Setups.each([{}, {size = Vector2(40, 64)}], "extra", [-3, 3]):
		await on_floor(changes)
		var preview = RustPlatformerPreview.new()
		hero.add_child(preview)
		var gap = preview.measure_gaps().running + changes.extra
		level.box(Rect2(0, -500, 100, 200))
		level.box(Rect2(100 + gap, -500, 100, 200))
		await stop_at(Vector2(100 + half_width - 0.5, -500))
		hero.velocity.x = 300
		hold("right")
		await tap("jump", 52)
		same(absf(feet().y + 500) < 0.2, changes.extra < 0, "across")
