extends "../support/mapping.gd"
## A game's own moves and scripts under the level map.

const HOME = Rect2(-64, 0, 128, 32)
const FAR = Rect2(288, 0, 96, 32)
const ON_FAR = Vector2(330, 0)
const DASH = """extends RustPlatformerMove
var time = 0.0
%s
func _init():
	use_defaults({action = &"%s"})
func _can_start():
	return has_press() and character.is_on_floor() and %s
func _start():
	time = 0.0
	%s
func _tick(delta):
	time += delta
	character.velocity = Vector2(600 * character.facing, 0)
	if %s:
		finish()
"""


class Tank:
	extends Resource
	var fuel = 100


class Player:
	extends RustPlatformer
	static var instance
	static var exits = 0
	var has_dash = false
	var health = 3

	func _init():
		instance = self
		add_to_group("player")

	func _exit_tree():
		exits += 1

	func may_dash():
		return has_dash


func test_a_move_on_the_dash_or_run_button_is_played():
	for button in ["dash", "run"]:
		await _with_dash({button = button})
		map.bake()
		same(map.find_problems(), [], "problems")
		check_replay(ON_FAR)


func test_a_move_that_feels_with_a_ray_is_played():
	for ray in ["character.get_node('Ray')", "ray"]:
		await _with_dash({declares = "var ray", may = ray + ".is_colliding()"})
		var feeler = RayCast2D.new()
		feeler.name = "Ray"
		hero.add_child(feeler)
		hero.get_node("Dash").ray = feeler
		map.bake()
		check(reaches(ON_FAR), "while the ray finds the floor")
		feeler.target_position = Vector2(0, -50)
		check(not reaches(ON_FAR), "once it points up")


func test_a_move_that_cannot_be_played_is_not_used_and_is_a_problem():
	var timer = "await get_tree().create_timer(0.16).timeout\n\tfinish()"
	var cases = [
		[{start = timer, ends = "false"}, "Count the time in _tick"],
		[{declares = "func _later():\n\t" + timer, start = "_later()", ends = "false"}, "waits"],
		[
			{start = "get_tree().create_timer(0.16).timeout.connect(finish)", ends = "false"},
			"waits"
		],
		[{declares = "var area", may = "(not area or area.has_overlapping_bodies())"}, "Area2D"],
		[{declares = "var tank", start = "tank.fuel -= 10", may = "tank.fuel > 0"}, "tank.fuel"],
		[{declares = "static var uses = 0", start = "uses += 1"}, "in the real game"],
		[{start = "character.get_node_or_null('Sprite').hide()"}, "its script failed"],
	]
	for case in cases:
		var move = await _with_dash(case[0])
		var tank = Tank.new()
		move.set("tank", tank)
		if "failed" in case[1]:
			expect_message("hide")
			expect_message("switched off")
		map.bake()
		var problems = str(map.find_problems())
		check('Dash\\" is not used' in problems and case[1] in problems, problems)
		check(not reaches(ON_FAR) and not map.is_stale(), "it is not used: " + case[1])
		check(tank.fuel == 100 and move.get("uses") in [null, 0] and move.enabled, "no trace")
		await seconds(0.2)


func test_a_move_that_changes_the_game_only_in_real_play_is_played():
	var start = "if not character.resimulating: uses += 1"
	await _with_dash({declares = "static var uses = 0", start = start})
	map.bake()
	same([map.find_problems(), reaches(ON_FAR)], [[], true], "played")


func test_a_move_sends_no_signal_of_the_games_during_a_bake():
	var move = await _with_dash({declares = "var bus", start = "bus.renamed.emit()"})
	move.bus = marker(Vector2.ZERO, "Bus")
	move.bus.renamed.connect(events.append.bind(["sent"]))
	map.bake()
	same([heard("sent"), reaches(ON_FAR)], [[], true], "signals")
	check_replay(ON_FAR)
	check(not heard("sent").is_empty(), "in play")


func test_a_bake_leaves_no_trace_of_the_characters_script():
	for ending in ["baked", "cancelled", "level removed"]:
		await _with_dash({}, Player.new())
		Player.exits = 0
		var added = []
		var note = func(node): added.append(node)
		get_tree().node_added.connect(note)
		map.bake_over_frames()
		await ticks(1)
		same(
			[Player.instance, get_tree().get_nodes_in_group("player")], [hero, [hero]], "during it"
		)
		match ending:
			"baked":
				await map.baked
			"cancelled":
				map.cancel_bake()
			_:
				remove_child(level)
				add_child(level)
		get_tree().node_added.disconnect(note)
		same([Player.instance, Player.exits], [hero, int(ending == "level removed")], ending)
		check(added.is_empty() or ending == "level removed", "nodes were announced")


func test_a_variable_that_unlocks_a_move_makes_the_map_stale_and_others_do_not():
	for may in ["is_on", "character.has_dash", "character.may_dash()"]:
		var move = await _with_dash({declares = "var is_on = false", may = may}, Player.new())
		map.bake()
		hero.health = 1
		check(not (map.is_stale() or reaches(ON_FAR)), "locked by " + may)
		(move if may == "is_on" else hero).set("is_on" if may == "is_on" else "has_dash", true)
		check(map.is_stale() and reaches(ON_FAR), "unlocked by " + may)
		check_replay(ON_FAR)
		check(not map.is_stale(), "after the move was made")


func test_a_move_that_starts_by_itself_is_played():
	await on_grounds([HOME, Rect2(64, -160, 64, 192)], {input_source = RustPlatformer.INPUT_MANUAL})
	_add_move(
		"""extends RustPlatformerMove
func _can_start():
	return character.is_on_wall() and not character.is_on_floor() and upright_velocity.y > 200
func _tick(_delta):
	upright_velocity = Vector2(50 * character.facing, -200)
	if not character.is_on_wall():
		finish()
"""
	)
	map.bake()
	check_replay(Vector2(96, -160))


func _with_dash(parts, body = null):
	await stage()
	[HOME, FAR].map(level.ground)
	await spawn(Vector2.ZERO, JUMP_48.merged({input_source = RustPlatformer.INPUT_MANUAL}), body)
	map = RustPlatformerLevelMap.new()
	level.add_child(map)
	map.character = map.get_path_to(hero)
	var all = parts.merged(
		{declares = "", button = "tune", may = "true", start = "", ends = "time > 0.45"}
	)
	return _add_move(DASH % [all.declares, all.button, all.may, all.start, all.ends])


func _add_move(code):
	var script = GDScript.new()
	script.source_code = code
	script.reload()
	var move = script.new()
	move.name = "Dash"
	hero.add_child(move)
	return move
