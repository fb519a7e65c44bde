extends "../support/recipe_stage.gd"
## Runs each script that the manual shows.


func test_the_manual_shows_these_very_scripts():
	var docs = ProjectSettings.globalize_path("res://").path_join("../docs/")
	var shown = []
	for page in DirAccess.get_files_at(docs):
		for block in FileAccess.get_file_as_string(docs + page).split("```gdscript\n").slice(1):
			shown.append(block.get_slice("```", 0))
	for file in DirAccess.get_files_at(FOLDER):
		if file.ends_with(".gd"):
			var source = FileAccess.get_file_as_string(FOLDER + file)
			check(source in shown, file + " is in the docs")
			shown.erase(source)
	same(shown, [], "scripts in the docs that no test runs")


func test_the_sample_rewinds_by_the_manuals_script():
	var in_sample = FileAccess.get_file_as_string("res://demo/rewinder.gd")
	check(in_sample == FileAccess.get_file_as_string(FOLDER + "rewind_scene.gd"), "the same text")


func test_spring():
	await on_floor()
	level.box(Rect2(40, -4, 16, 4), {}, _recipe("spring"))
	hold("right")
	near(await peak(1.5), 200, 0.2, "height")


func test_knockback():
	await _play_as("knockback")
	hold("right")
	hero.hurt(Vector2(10, 0))
	await seconds(0.25)
	near(speed().x, -500, 0.01, "CASES 117: the speed lasts through the lock")
	check(feet().x < -120 and feet().y < -25, "thrown to %s" % feet())


func test_checkpoint():
	await _play_as("checkpoint")
	hero.position.x = 2000
	await seconds(2.0)
	near(feet(), Vector2.ZERO, 0.2, "back at the start")


func test_cutscene():
	await _play_as("cutscene", {controls_enabled = false})
	level.box(Rect2(208, -64, 32, 64))
	hold("left")
	hero.begin_cutscene()
	for walk in [[100, 104], [300, 200], [150, 146]]:
		hero.walk_to(walk[0])
		await until(func(): return hero.input_move.x == 0, "the end of the walk to %d" % walk[0])
		await seconds(0.5)
		near(feet().x, walk[1], 2, "where it waits")
	hero.end_cutscene()
	await seconds(0.3)
	same(speed().x, -300.0, "the player's own speed")


func test_two_players():
	await _play_as("two_players", {player = 2})
	hold(KEY_A)
	await tap(KEY_RIGHT, 20)
	near(speed().x, 300, 0.1, "only its own keys")


func test_ice():
	await stage()
	level.box(FLOOR, {}, _recipe("ice"))
	await spawn()
	await tap("right", 60)
	near(speed().x, 150, 0.1, "a tenth of the acceleration")


func test_power_up():
	await _play_as("power_up")
	hero.drink_potion()
	hold("jump")
	near(await peak(3.2), 2 * FULL_JUMP, 0.1, "with the potion")
	release("jump")
	hold("jump")
	near(await peak(), FULL_JUMP, 0.1, "after it")


## CASES 114.
func test_a_saved_power_up_wears_off():
	await _play_as("power_up", {auto_step = false})
	hero.drink_potion()
	range(60).map(func(_tick): hero.step(1.0 / 60.0))
	var saved = hero.snapshot
	await _play_as("power_up", {input_source = RustPlatformer.INPUT_MANUAL, auto_step = false})
	hero.snapshot = saved
	hero.input_move.x = 1
	var speeds = []
	for tick in 150:
		hero.position.x = 0
		hero.step(1.0 / 60.0)
		speeds.append(hero.velocity.x)
	check(speeds[119] == hero.speed * 1.5 and speeds[120] < speeds[119], "its last tick")
	same(speeds[-1], hero.speed, "after it")


func test_jetpack():
	for changes in Setups.RATES:
		await on_floor(changes)
		var jetpack = _recipe("jetpack")
		jetpack.action = "dash"
		hero.add_child(jetpack)
		hold("dash")
		near(await peak(2.0), 150 + 150.0 * 150.0 / 1960, 5, "a second of fuel")


func test_stomp():
	var heights = []
	for held in [false, true]:
		await stage()
		level.box(Rect2(-16, -16, 32, 16), {}, _recipe("stomp"))
		await spawn(Vector2(0, -60))
		hold("jump", held)
		await until(func(): return heard("jumped").size() == 1, "the stomp")
		heights.append(await peak(0.45))
	check(heights[0] < 30 and heights[1] > 70, "higher with jump held: %s" % [heights])


func test_pogo():
	await _play_as("pogo")
	await tap("jump")
	hold("down")
	near(await peak(2.0, 0.0), 120, 0.2, "height")


func test_dash_jump():
	await on_floor(
		{}, {dash_enabled = true, dash_jump_keeps_speed = true, overspeed_decay_scale = 0}
	)
	hold("right")
	await tap("dash", 3)
	await tap("jump", 30)
	check(speed().x == 640 and feet().y < -70, "%s at %s" % [speed(), feet()])


func test_breakable():
	await _play_as("breakable")
	var tiles = level.tiles(Rect2(-16, -80, 32, 16))
	await stop_at(Vector2(3, 0))
	await tap("jump", 20)
	same(tiles.get_used_cells(), [Vector2i(-1, -5)] as Array[Vector2i], "blocks left")


func test_crush():
	await _play_as("crush")
	await tap("right", 40)
	await seconds(0.3)
	level.lift(Rect2(feet().x - 32, -80, 64, 32)).velocity.y = 60
	await seconds(0.6)
	near(feet(), Vector2.ZERO, 0.2, "back at the start")


func test_room_exit():
	await on_floor()
	var door = level.box(Rect2(60, -200, 8, 200), {}, _recipe("room_exit"))
	door.entrance = level.box(Rect2(-804, -84, 8, 8), {}, Area2D.new())
	hold("right")
	hold("jump")
	await until(func(): return feet().x < -700, "the other room")
	check(speed().x == 300 and speed().y < -50, "still jumping at %s" % speed())
	release("jump")
	var rising = speed().y
	await ticked
	check(speed().y > rising / 2, "and the jump can still be cut")


func test_grow():
	await _play_as("grow", {big_tuning = load("res://addons/rust_platformer/presets/tight.tres")})
	hero.grow()
	await tap("right", 30)
	same(speed().x, 220.0, "speed")


func test_state_machine():
	await _play_as("state_machine", {dash_enabled = true})
	hold("right")
	await tap("dash", 2)
	hero.enter("stunned")
	await seconds(0.3)
	check(hero.move_state == hero.STATE_IDLE and feet().x < 50, "stunned at %s" % feet())
	hero.enter("free")
	await seconds(0.3)
	same(speed().x, 300.0, "free again")
