extends "../support/case.gd"
## RustPlatformerMove, as a game's script meets it.


class Hover:
	extends RustPlatformerMove
	var calls = []
	var fuel = 1.0
	var trail = []
	var on_end = func(): pass
	var on_tick = func(): pass

	func _init():
		action = "dash"
		remembered = ["fuel", "trail"]

	func _can_start():
		return has_press()

	func _start():
		calls.append("start")

	func _tick(delta):
		fuel -= delta
		character.velocity = Vector2(60, -30)
		on_tick.call()

	func _end(reason):
		calls.append(reason)
		on_end.call()


var move


func test_owns_the_body_from_the_tick_of_its_start():
	for changes in Setups.RATES + Setups.DRIVES:
		await _with_move(changes)
		hold("dash")
		hold("left")
		await seconds(1.0)
		near(feet(), Vector2(60, -30), 0.15, "place")
		same([hero.current_move, hero.move_state, move.calls], [move, 10, ["start"]], "state")
		move.finish()
		same([hero.current_move, move.calls], [null, ["start", move.END_FINISHED]], "finished")
		await seconds(1.0)
		check(hero.is_on_floor() and speed().x < 0, "plays on")


func test_leaves_running_what_it_keeps():
	await _with_move({}, {max_air_jumps = 1})
	move.keeps_gravity = true
	move.keeps_steering = true
	move.on_tick = func(): hero.velocity = Vector2(-100, -100)
	hold("left")
	await tap("dash", 30)
	near(speed(), Vector2(-125, -100 + 980.0 / 60), 0.01, "gravity and steering act after it")
	same(hero.facing, -1, "facing")
	await tap("jump", 20)
	same(heard("jumped"), [], "jumps")
	move.keeps_jumping = true
	await tap("jump", 2)
	same([heard("jumped").size(), move.calls[-1]], [1, move.END_INTERRUPTED], "a jump")


func test_ends_for_each_reason():
	var endings = {
		launch = [func(): hero.launch(Vector2.UP), 1],
		force_jump = [func(): hero.force_jump(), 1],
		cancel = [func(): hero.cancel_move(), 2],
		teleport = [func(): hero.teleport(Vector2(0, -90)), 2],
		disable = [func(): move.enabled = false, 2],
		remove = [func(): move.reparent(_other_character()), 2],
	}
	for changes in Setups.each(
		Setups.each([{}], "ending", endings.keys()), "inside", [false, true]
	):
		await _with_move(changes)
		await tap("dash", 5)
		if changes.inside:
			move.on_tick = endings[changes.ending][0]
		else:
			endings[changes.ending][0].call()
		await ticks(2)
		same(
			[move.calls, hero.current_move], [["start", endings[changes.ending][1]], null], "calls"
		)


func test_yields_only_to_what_it_allows():
	for changes in Setups.each([{}], "yields", [false, true]):
		for taker in [move_flag("DASH"), move_flag("GRABS"), move_flag("MOVES")]:
			await _with_move(changes, {dash_enabled = taker == 1, climb_enabled = true})
			level.area(Rect2(-50, -200, 100, 200), {meta = {climbable = true}})
			move.action = ""
			move.interrupted_by = taker if changes.yields else 7 - taker
			var second = Hover.new()
			second.enabled = taker == 4
			hero.add_child(second)
			move.start()
			await ticks(3)
			await tap("up" if taker == 2 else "dash", 2)
			same(hero.current_move != move, changes.yields, "taken over by %d" % taker)


func test_the_first_child_wins_and_the_overlay_says_why():
	await _with_move()
	var second = Hover.new()
	second.name = "Second"
	var overlay = RustPlatformerDebug.new()
	[second, overlay].map(hero.add_child)
	await ticks(2)
	same(overlay.move_reports[1], "Second: _can_start() said no", "idle")
	await tap("dash", 2)
	same(hero.current_move, move, "in progress")
	check("does not yield" in overlay.move_reports[1], str(overlay.move_reports))


func test_its_press_is_buffered_from_any_source():
	for changes in Setups.each([{}], "source", ["keys", "manual", "second player"]):
		await _with_move(changes)
		var action = "hover_p2" if changes.source == "second player" else "hover"
		InputMap.add_action(action)
		move.action = "hover"
		hero.action_suffix = action.trim_prefix("hover")
		hero.input_source = int(changes.source == "manual")
		for wait in [0.2, 0.05]:
			move.enabled = false
			for held in [true, false]:
				move.input_held = held
				await get_tree().process_frame
				Input.call("action_press" if held else "action_release", action)
				await ticked
			await seconds(wait)
			move.enabled = true
			await ticked
			same(hero.current_move == move, wait < 0.1, "started after %s s" % wait)
		InputMap.erase_action(action)
		hero.free()


func test_its_collider_grows_back_only_where_there_is_room():
	await _with_move()
	level.box(Rect2(20, -76, 100, 64))
	move.collider_height = 10
	move.on_tick = func(): hero.velocity = Vector2(60, 0)
	await tap("dash", 60)
	move.finish()
	await ticks(10)
	same(hero.move_state, hero.STATE_CROUCH, "in the tunnel")
	await tap("right", 70)
	check(hero.move_state == hero.STATE_RUN and absf(feet().y) < 0.2, "out, at %s" % feet())


func test_rewinds_with_its_variables_and_no_calls():
	await _with_move({drive = "steps"})
	await tap("dash", 10)
	move.trail = [1, "two"]
	var saved = [hero.snapshot, move.fuel]
	await ticks(10)
	var played = hero.snapshot
	move.finish()
	move.trail.clear()
	move.calls.clear()
	hero.snapshot = saved[0]
	same(
		[hero.current_move, move.fuel, move.trail, move.calls],
		[move, saved[1], [1, "two"], []],
		"back"
	)
	await ticks(10)
	same(hero.snapshot, played, "replayed")
	move.free()
	hero.snapshot = saved[0]
	await seconds(1.0)
	same(hero.move_state, hero.STATE_IDLE, "a character that lacks the move")


func test_whatever_its_script_does_the_character_plays_on():
	var nothing = []
	var deeds = {
		error =
		[func(): nothing[3].call(), ["Invalid access of index", "The move is switched off"]],
		queue_free = [func(): move.queue_free(), []],
		step = [func(): hero.step(0.1), ["called from one of this node's signals or moves"]],
		bad_velocity = [func(): hero.velocity = Vector2(NAN, 0), ["velocity is ("]],
		rewind = [func(): hero.snapshot = hero.snapshot, []],
		reparent = [func(): hero.reparent(level.get_child(0)), []],
		tune = [func(): hero.jump_height = 60, []],
		restart = [func(): ["finish", "start"].map(move.call), []],
	}
	for changes in Setups.each([{}], "deed", deeds.keys()):
		await _with_move(changes)
		deeds[changes.deed][1].map(expect_message)
		move.on_tick = deeds[changes.deed][0]
		await tap("dash", 10)
		hero.cancel_move()
		await seconds(1.0)
		await tap("jump", 5)
		same(heard("jumped").size(), 1, "jumps")


func test_ends_before_it_is_freed():
	for changes in Setups.each([{}], "inside", [false, true]):
		await _with_move(changes)
		var calls = move.calls
		await tap("dash", 5)
		if changes.inside:
			move.on_tick = move.queue_free
		else:
			move.queue_free()
		await ticks(3)
		same(calls, ["start", RustPlatformerMove.END_CANCELLED], "calls")


func test_its_end_has_its_character_and_may_start_another():
	await _with_move()
	var others = [Hover.new(), Hover.new()]
	others.map(hero.add_child)
	move.on_end = others[0].start
	move.start()
	others[1].start()
	same([hero.current_move, others[1].calls], [others[0], []], "the one that _end() started")
	var seen = []
	others[0].on_end = func(): seen.append(others[0].character)
	hero.remove_child(others[0])
	await ticks(2)
	same(seen, [hero], "character")
	others[0].free()


func test_a_restore_leaves_a_shared_array_alone():
	await _with_move()
	var saved = hero.snapshot
	var shared = [1, 2]
	move.trail = shared
	hero.snapshot = saved
	same([move.trail, shared], [[], [1, 2]], "arrays")


func test_an_error_in_a_listener_leaves_it_on():
	await on_floor()
	var pound = RustPlatformerGroundPound.new()
	pound.action = "dash"
	hero.add_child(pound)
	pound.slammed.connect(func(): pound.remembered[0 + 5].length())
	expect_message("index '5'")
	await tap("jump", 10)
	await tap("dash", 40)
	check(pound.enabled and hero.is_on_floor(), "still on")


func test_an_unnamed_move_is_restored_on_another_character():
	await on_floor()
	var other = _other_character()
	for character in [hero, other]:
		character.add_child(Hover.new())
	await tap("dash", 5)
	other.snapshot = hero.snapshot
	same(other.current_move, other.get_child(-1), "in progress")


func test_is_told_of_a_variable_that_cannot_be_remembered():
	await _with_move()
	expect_message('"feul", "trail" cannot be remembered')
	move.remembered = ["feul", "trail"]
	move.trail = [level]
	await ticks(5)
	check(hero.snapshot.size() > 0, "a snapshot")


func test_the_animator_plays_its_animation():
	await _with_move()
	var sprite = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title in ["idle", "jump", "hover"]:
		sprite.sprite_frames.add_animation(title)
		sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	[sprite, RustPlatformerAnimator.new()].map(hero.add_child)
	await tap("dash", 3)
	same(sprite.animation, &"jump", "with none of its own")
	move.animation = "hover"
	await ticks(2)
	same(sprite.animation, &"hover", "its own")


func move_flag(title):
	return ClassDB.class_get_integer_constant("RustPlatformerMove", "INTERRUPT_" + title)


func _other_character():
	var other = RustPlatformer.new()
	other.auto_step = false
	return level.place(other, Vector2(500, -100))


func _with_move(changes = {}, properties = {}):
	await on_floor(changes, properties)
	move = Hover.new()
	move.name = "Hover"
	hero.add_child(move)
