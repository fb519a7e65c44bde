extends "../support/recipe_stage.gd"
## Moves that run alongside the character's others: attacks, shots and carries.

const MANUAL = {input_source = RustPlatformer.INPUT_MANUAL, auto_step = false, dash_enabled = true}


func _add(properties = {}, move = RustPlatformerMove.new()):
	var all = properties.merged({action = "tune", runs_alongside = true, finishes_after = 0.3})
	for key in all:
		move.set(key, all[key])
	hero.add_child(move)
	return move


func _animate(titles, frames):
	var sprite = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title in titles:
		sprite.sprite_frames.add_animation(title)
		for frame in frames:
			sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	[sprite, RustPlatformerAnimator.new()].map(hero.add_child)
	return sprite


func _attack(length = 1):
	Input.action_press("tune")
	await ticks(length + 1)
	Input.action_release("tune")


func test_it_changes_nothing_of_a_run_and_a_jump():
	var paths = []
	for attacks in [false, true]:
		await on_floor({}, MANUAL)
		var attack = _add()
		var path = []
		var running = 0
		for tick in 90:
			hero.input_move.x = 1 if tick < 50 else -1
			hero.input_jump = tick in range(12, 20)
			hero.input_dash = tick == 25
			attack.input_held = attacks and tick == 10
			hero.step(1.0 / 60.0)
			running += int(attack.is_in_progress())
			path.append([hero.position, hero.move_state, hero.current_move])
		same(running, 18 if attacks else 0, "ticks in progress")
		paths.append(path)
	check(paths[0] == paths[1], "the same path and states")


func test_it_roots_on_the_floor_only():
	for changes in Setups.RATES:
		await on_floor(changes, {dash_enabled = true})
		var attack = _add({roots_on_floor = true, finishes_after = 0.5})
		hold("right")
		await seconds(0.3)
		await _attack()
		var place = feet()
		release("right")
		["left", "jump", "dash"].map(hold)
		await seconds(0.3)
		same([feet(), hero.facing, attack.is_in_progress()], [place, 1, true], "rooted")
		["jump", "dash"].map(release)
		await seconds(0.4)
		same(speed().x, -300.0, "free again")
		hold("jump")
		await seconds(0.1)
		await _attack()
		await seconds(0.2)
		same([speed().x, attack.is_in_progress()], [-300.0, true], "in the air")


func test_a_root_lets_a_jump_a_knock_and_a_lift_through():
	await stage()
	var lift = level.lift(Rect2(-400, 0, 800, 16))
	await spawn()
	var attack = _add({roots_on_floor = true, keeps_jumping = true, finishes_after = 0})
	lift.velocity.x = 60
	await _attack(5)
	var offset = feet().x - lift.position.x
	await seconds(0.5)
	near(feet().x - lift.position.x, offset, 0.1, "carried")
	hero.launch(Vector2(400, 0))
	await seconds(0.3)
	check(feet().x - lift.position.x > offset + 20, "knocked")
	hold("jump")
	near(await peak(), FULL_JUMP, 0.3, "a jump")
	check(attack.is_in_progress(), "it goes on")
	hero.cancel_move()
	check(not attack.is_in_progress(), "until it is cancelled")


func test_it_shares_the_body_with_another_move_unless_that_interrupts_it():
	for flags in [0, RustPlatformerMove.INTERRUPT_MOVES]:
		await on_floor()
		var attack = _add({interrupted_by = flags, finishes_after = 0})
		var glide = RustPlatformerGlide.new()
		hero.add_child(glide)
		await _attack()
		hold("jump")
		await seconds(0.7)
		same([hero.current_move, attack.is_in_progress()], [glide, flags == 0], "gliding")


func test_it_has_its_own_animation_for_each_state():
	await on_floor()
	var sprite = _animate(["idle", "run", "shoot", "shoot_run"], 1)
	_add({animation = "shoot", finishes_after = 0.5})
	await _attack(3)
	same(sprite.animation, "shoot", "standing")
	hold("right")
	await seconds(0.2)
	same(sprite.animation, "shoot_run", "running")
	await seconds(0.4)
	same(sprite.animation, "run", "after it")


func test_a_change_of_state_neither_repeats_nor_skips_a_key_of_its_animation():
	for change in range(2, 20):
		await on_floor()
		var player = AnimationPlayer.new()
		var library = AnimationLibrary.new()
		var fired = []
		hero.add_user_signal("key")
		hero.connect("key", fired.append)
		for title in ["idle", "shoot", "shoot_run", "shoot_jump"]:
			var animation = Animation.new()
			animation.length = 0.3
			animation.track_set_path(animation.add_track(Animation.TYPE_METHOD), ".")
			for time in [] if title == "idle" else [0.0, 0.11, 0.24]:
				animation.track_insert_key(0, time, {method = "emit_signal", args = ["key", time]})
			library.add_animation(title, animation)
		player.add_animation_library("", library)
		[player, RustPlatformerAnimator.new()].map(hero.add_child)
		_add({animation = "shoot", finishes_after = 0.5})
		await _attack(change)
		hold("right")
		await ticks(3)
		hold("jump")
		await ticks(4)
		same(player.assigned_animation, "shoot_jump", "in the air")
		await seconds(0.6)
		same(fired, [0.0, 0.11, 0.24], "keys, running from tick %d" % change)
		["right", "jump"].map(release)
		await seconds(1.0)
		for again in 2:
			await _attack(31)
		same(fired.count(0.0), 3, "first keys, after two more attacks")


func test_the_newest_move_is_shown_and_a_sprite_keeps_its_frame():
	await on_floor()
	var sprite = _animate(["idle", "carry", "shoot", "shoot_run"], 5)
	_add({animation = "shoot", finishes_after = 0.9})
	_add({animation = "carry", finishes_after = 0, action = ""}).start()
	await _attack(30)
	await tap("right", 3)
	same([sprite.animation, sprite.frame], [&"shoot_run", 2], "shooting")
	await seconds(0.6)
	same(sprite.animation, "carry", "after it")


func test_a_bad_length_gets_one_message():
	await on_floor()
	expect_message("finishes_after is NaN")
	var attack = _add({finishes_after = NAN})
	await _attack(30)
	check(attack.is_in_progress(), "it lasts as one without a length does")


func test_a_shot_fires_once_for_each_press_and_rewinds():
	await on_floor({}, MANUAL)
	var shot = _add({name = "Shot", roots_on_floor = true}, _recipe("shot"))
	var shots = []
	shot.fired.connect(shots.append)
	var play = func(tick):
		hero.input_move.x = -1
		shot.input_held = tick % 30 == 5
		hero.step(1.0 / 60.0)
		return hero.snapshot
	var moments = range(90).map(play)
	for start in 89:
		hero.snapshot = moments[start]
		check(range(start + 1, 90).map(play) == moments.slice(start + 1), "from tick %d" % start)
	same(shots, [-1, -1, -1], "shots")


func test_a_carry_slows_the_run_while_its_button_is_held():
	await on_floor()
	var carry = _add({finishes_after = 0}, _recipe("carry"))
	hold("right")
	await _attack(40)
	same(speed().x, 150.0, "carrying")
	await seconds(0.4)
	same([speed().x, carry.is_in_progress()], [300.0, false], "after it")


func test_a_recoil_is_a_push():
	await on_floor()
	var script = GDScript.new()
	script.source_code = "extends RustPlatformerMove\nfunc _start(): character.velocity.y = -280"
	script.reload()
	_add({}, script.new())
	Input.action_press("tune")
	near(await peak(), 40, 0.3, "height")
	Input.action_release("tune")


func test_a_move_that_takes_over_can_finish_by_time_too():
	await on_floor({}, MANUAL)
	var stun = _add({runs_alongside = false, keeps_gravity = true})
	stun.start()
	var is_on = func(_tick):
		hero.step(1.0 / 60.0)
		return hero.current_move == stun
	same(range(30).filter(is_on).size(), 18, "ticks")
