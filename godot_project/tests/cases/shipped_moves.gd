extends "../support/case.gd"
## The moves in addons/rust_platformer/moves. Each plays a script of input, as [seconds, keys], and
## must end alike at any tick rate and under any gravity, and rewind exactly.

const SETUPS = [{rate = 240}, {rate = 30}, {ground = "tiles"}, {angle = 90.0}]

var move


func test_glide():
	var ends = await _play("glide", Vector2(0, -400), [[0.3, ""], [1.0, ">j"]])
	near(ends[0].y, -400 + 735 * 0.09 + 50, 8, "sank at its speed")


func test_ground_pound():
	var ends = await _play("ground_pound", Vector2(0, -400), [[0.1, ""], [0.4, ">m"], [0.5, ""]])
	near(ends[0], Vector2.ZERO, 0.2, "straight down")


func test_slide():
	var tunnel = func(): level.ground(Rect2(96, -80, 64, 64))
	var ends = await _play("slide", Vector2.ZERO, [[0.3, ">"], [0.8, "v"]], tunnel)
	near(ends[0].x, 60 + 380.0 * 380.0 / 1200, 1, "through the tunnel")


func test_swim():
	var pool = func(): level.zone(Rect2(-320, -160, 640, 160), {water = true})
	var ends = await _play("swim", Vector2(0, -20), [[0.5, ">"], [2.0, "^"]], pool)
	near(ends[0], Vector2(60, -144), 5, "at the surface")
	ends = await _play("swim", Vector2(0, -100), [[1.0, "^"], [0.4, "j"]], pool)
	near(ends[0].y, -144 - FULL_JUMP, 1, "a jump out")


func test_wall_climb():
	var wall = func(): level.ground(Rect2(16, -96, 64, 96))
	var ends = await _play("wall_climb", Vector2(7.9, 0), [[1.0, "^m"], [0.5, "m"]], wall)
	near(ends[0].y, -60, 0.3, "clinging")
	ends = await _play("wall_climb", Vector2(7.9, 0), [[1.8, "^m"], [0.5, ""]], wall)
	near(ends[0].y, -96, 0.3, "over the top")
	ends = await _play("wall_climb", Vector2(7.9, 0), [[1.0, "^m"], [3.0, "m"]], wall)
	near(ends[0].y, 0, 0.3, "out of stamina")
	ends = await _play("wall_climb", Vector2(7.9, 0), [[0.5, "^m"], [0.3, "mj"]], wall)
	check(ends[0].x < 0 and ends[0].y < -100, "jumped off, to %s" % ends[0])


func test_wall_climb_holds_on_under_an_overhang_and_in_wind():
	var troubles = [
		func(): level.polygon([Vector2(16, -60), Vector2(-24, -100), Vector2(16, -100)]),
		func(): level.zone(Rect2(-64, -160, 80, 112), {wind = Vector2(-120, 0)}),
	]
	for changes in Setups.each(SETUPS.slice(0, 3), "trouble", [0, 1]):
		await _start("wall_climb", changes, Vector2(7.9, 0), troubles[changes.trouble])
		level.ground(Rect2(16, -256, 64, 256))
		hero.zones_enabled = true
		await ticks(2)
		events.clear()
		for tick in setup.rate * 3 / 2:
			_step("^m")
		same([hero.current_move, heard("state_changed").size()], [move, 1], "the move, and changes")


func test_wall_climb_gets_no_hold_on_a_slick_wall():
	await _start(
		"wall_climb",
		{},
		Vector2(7.9, 0),
		func(): level.box(Rect2(16, -96, 64, 96), {meta = {slick = true}})
	)
	for tick in 30:
		_step("^m")
	near(feet().y, 0, 0.2, "height")


func test_rope_swing():
	var rope = func():
		var area = level.area(Rect2(-8, -400, 16, 200), {meta = {rope = true}})
		area.position.y = -400
		area.get_child(0).position.y = 100
	var ends = await _play("rope_swing", Vector2(0, -250), [[0.8, ">"]], rope)
	check(ends[0].x > 40, "swung to %s" % ends[0])
	near(ends[0].distance_to(Vector2(0, -400 + 16)), 134, 1, "the rope's length")
	ends = await _play("rope_swing", Vector2(0, -250), [[0.5, ">"], [0.3, ">j"]], rope)
	check(hero.current_move == null and ends[0].y < -310, "leapt to %s" % ends[0])
	await _play("rope_swing", Vector2(0, -250), [[0.5, ">"]], rope)
	check(hero.current_move != null, "still swinging")
	hero.position.x += 200
	var put = hero.position
	_step("")
	check(hero.current_move == null, "a body put elsewhere lets go")
	check(hero.position.distance_to(put) < 20, "it was pulled to %s" % hero.position)


func test_what_the_inspector_sets_outlasts_saving_and_loading():
	for file in DirAccess.get_files_at("res://addons/rust_platformer/moves"):
		if file.ends_with(".gd"):
			var edited = load("res://addons/rust_platformer/moves/" + file).new()
			var values = {
				action = &"mine", animation = &"mine", interrupted_by = 2, collider_height = 7.0
			}
			for key in values:
				edited.set(key, values[key])
			var scene = PackedScene.new()
			scene.pack(edited)
			var loaded = scene.instantiate()
			same(values.keys().map(loaded.get), values.values(), file)
			same(loaded.remembered, edited.remembered, file + " remembers")
			[edited, loaded].map(func(node): node.free())


## Returns where the feet end in each set-up.
func _play(title, start, script, build = func(): pass):
	var ends = []
	for changes in SETUPS:
		await _start(title, changes, start, build)
		var inputs = []
		for part in script:
			inputs.append_array(
				range(roundi(part[0] * setup.rate)).map(func(_tick): return part[1])
			)
		var snapshots = [hero.snapshot]
		var was_used = false
		for keys in inputs:
			_step(keys)
			snapshots.append(hero.snapshot)
			was_used = was_used or hero.current_move == move
		check(was_used, "it started")
		ends.append(feet())
		near(ends[-1], ends[0], 8, "as at 240 ticks")
		for from in range(0, inputs.size(), inputs.size() / 7):
			hero.snapshot = snapshots[from]
			inputs.slice(from).map(_step)
			check(hero.snapshot == snapshots[-1], "replayed from tick %d" % from)
	return ends


func _start(title, changes, start, build):
	await stage(changes)
	level.ground(FLOOR)
	build.call()
	await spawn(start, {input_source = RustPlatformer.INPUT_MANUAL, auto_step = false})
	hero.step(1e-4)
	move = load("res://addons/rust_platformer/moves/%s.gd" % title).new()
	hero.add_child(move)


## `m` is the move's own button.
func _step(keys):
	var axis = func(less, more): return int(more in keys) - int(less in keys)
	hero.input_move = Vector2(axis.call("<", ">"), axis.call("^", "v"))
	hero.input_jump = "j" in keys
	move.input_held = "m" in keys
	hero.step(1.0 / setup.rate)


func test_a_glide_lands_straight_into_a_crouch():
	await on_floor({}, {crouch_enabled = true})
	hero.add_child(RustPlatformerGlide.new())
	hold("jump")
	await until(func(): return hero.move_state == hero.STATE_CUSTOM, "the glide")
	events.clear()
	["down", "right"].map(hold)
	await until(func(): return hero.move_state != hero.STATE_CUSTOM, "its end")
	same(hero.move_state, hero.STATE_CROUCH, "the state")


func test_a_crouch_in_the_shallows_is_no_swim():
	await on_floor({}, {crouch_enabled = true})
	hero.add_child(RustPlatformerSwim.new())
	level.zone(Rect2(-64, -12, 128, 12), {water = true})
	await ticks(3)
	hold("down")
	await seconds(0.5)
	same(events, [["state_changed", hero.STATE_IDLE, hero.STATE_CROUCH]], "signals")
