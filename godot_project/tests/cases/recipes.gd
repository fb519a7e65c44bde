extends "../support/case.gd"
## Runs each script that the manual shows.

const FOLDER = "res://tests/recipes/"


class NetworkInput:
	extends Node
	var move = Vector2.RIGHT
	var jump = false
	var dash = false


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
	check(feet().x < -60 and feet().y < -25, "thrown to %s" % feet())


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


func test_patrol_turns_at_a_wall_and_a_pit_and_not_at_a_slope():
	await stage()
	level.hills([Vector2(-100, 0), Vector2(40, 0), Vector2(100, -40), Vector2(160, -40)])
	level.box(Rect2(-100, -64, 16, 64))
	await spawn(Vector2.ZERO, {}, _recipe("patrol"))
	var places = await sample(12.0, func(): return feet().x)
	near(places.min(), -76, 1, "the wall")
	near(places.max(), 155, 5, "the pit")
	same([heard("facing_changed").size(), heard("left_floor")], [4, []], "turns and falls")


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
	hold("jump")
	await ticks(10)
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


func test_rollback():
	await _play_as("rollback", {input = _network_input()})
	var start = hero.get_indexed("snapshot")
	var ends = []
	for is_fresh in [true, false]:
		hero.set_indexed("snapshot", start)
		for tick in 15:
			hero._rollback_tick(1.0 / 30.0, tick, is_fresh)
		ends.append(hero.position)
	check(ends[0] == ends[1] and ends[0].x > 100, str(ends))


func test_rollback_on_a_lift():
	await stage()
	var lift = level.box(Rect2(-200, 0, 400, 8), {}, _recipe("rollback_lift"))
	await spawn(Vector2.ZERO, {input = _network_input()}, _recipe("rollback"))
	var snapshots = []
	for tick in range(0, 20) + range(12, 20):
		if tick < snapshots.size():
			hero.snapshot = snapshots[tick]
		snapshots.append(hero.snapshot)
		hero.input.move.x = tick % 3 - 1
		[lift, hero].map(func(node): node._rollback_tick(1.0 / 30.0, tick, true))
		if tick == 19:
			events.append(["end", hero.position])
	same(heard("end")[1], heard("end")[0], "the repeat")
	check(hero.position.x > 15, "it was carried to %s" % hero.position)


func test_rollback_effects():
	var sound = AudioStreamPlayer.new()
	sound.stream = AudioStreamGenerator.new()
	add_child(sound)
	var properties = {
		input = _network_input(), jump_sound = sound, spawn_point = Vector2(-200, -17)
	}
	await _play_as("rollback_effects", properties)
	level.area(Rect2(40, -200, 8, 200), {meta = {hazard = true}})
	await ticks(2)
	hero.step(0.02)
	var start = hero.snapshot
	var runs = []
	for is_fresh in [true, false]:
		hero.snapshot = start
		hero.input.jump = true
		range(10).map(func(tick): hero._rollback_tick(1.0 / 30.0, tick, is_fresh))
		runs.append([hero.position.x < -100, sound.playing])
		sound.stop()
	same(runs, [[true, true], [true, false]], "sent back, and heard")
	OS.delay_msec(150)
	await ticks(2)


func test_rewind_scene():
	await stage()
	var lift = level.box(Rect2(-200, 0, 400, 8), {}, RustPlatformerLift.new())
	lift.end = Vector2(80, -60)
	await spawn()
	var other = level.place(RustPlatformer.new(), Vector2(60, -20))
	other.input_source = other.INPUT_MANUAL
	var nodes = [hero, other, lift]
	nodes.map(func(node): node.add_to_group("rewinds"))
	level.add_child(_recipe("rewind_scene"))
	process_physics_priority = 2000
	var places = func(): return nodes.map(func(node): return node.position)
	hold("right")
	var forward = await sample(1.0, places)
	hold(KEY_Z)
	var backward = await sample(0.9, places)
	backward.reverse()
	same(backward, forward.slice(6), "the way back")
	release(KEY_Z)
	await ticked
	var again = await sample(0.8, places)
	for tick in again.size():
		for index in nodes.size():
			near(again[tick][index], forward[tick + 7][index], 0.01, "forward again")


func _network_input():
	var input = NetworkInput.new()
	add_child(input)
	return input


func _recipe(title):
	return load(FOLDER + title + ".gd").new()


func _play_as(title, properties = {}, changes = {}):
	await stage(changes)
	level.box(FLOOR)
	await spawn(Vector2.ZERO, properties, _recipe(title))
