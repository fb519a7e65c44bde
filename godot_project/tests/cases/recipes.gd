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
	var manual = FileAccess.get_file_as_string(docs + "recipes.md")
	manual += FileAccess.get_file_as_string(docs + "rollback.md")
	for file in DirAccess.get_files_at(FOLDER):
		if file.ends_with(".gd"):
			check(FileAccess.get_file_as_string(FOLDER + file) in manual, file + " is in the docs")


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
	await _play_as("cutscene")
	hold("left")
	hero.walk_to(100)
	await until(func(): return hero.input_source == hero.INPUT_ACTIONS, "the end")
	near(feet().x, 100, 3, "where it walked")


func test_ai():
	var goal = Node2D.new()
	add_child(goal)
	goal.position.x = 400
	await _play_as("ai", {target = goal})
	level.box(Rect2(100, -64, 64, 64))
	await seconds(4.0)
	near(feet(), Vector2(400, 0), 2, "over the wall")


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


func test_glide():
	for changes in Setups.RATES:
		await _play_as("glide", {}, changes)
		hold("jump")
		near(await peak(0.6), FULL_JUMP, 0.1, "apex")
		var start = feet().y
		await seconds(0.5)
		near(feet().y - start, 30, 0.1, "half a second of gliding")


func test_rollback():
	var input = NetworkInput.new()
	add_child(input)
	await _play_as("rollback", {input = input})
	var start = hero.get_indexed("snapshot")
	var ends = []
	for is_fresh in [true, false]:
		hero.set_indexed("snapshot", start)
		for tick in 15:
			hero._rollback_tick(1.0 / 30.0, tick, is_fresh)
		ends.append(hero.position)
	check(ends[0] == ends[1] and ends[0].x > 100, str(ends))


func _recipe(title):
	return load(FOLDER + title + ".gd").new()


func _play_as(title, properties = {}, changes = {}):
	await stage(changes)
	level.box(FLOOR)
	await spawn(Vector2.ZERO, properties, _recipe(title))
