extends "../support/case.gd"

var animator


func test_plays_the_states_on_a_sprite_and_flips_it():
	var sprite = await _dress_in_sprite(["idle", "run", "jump", "fall"])
	var seen = []
	sprite.animation_changed.connect(func(): seen.append(str(sprite.animation)))
	await tap("left", 10)
	check(sprite.flip_h and sprite.is_playing(), "flipped and playing")
	await tap("jump", 70)
	same(seen, ["run", "jump", "fall", "idle"], "animations")
	animator.art_faces_left = true
	await ticks(2)
	check(not sprite.flip_h, "art that faces left")


func test_maps_names_and_falls_back_to_the_nearest():
	var sprite = await _dress_in_sprite(["idle", "walk", "jump"])
	animator.animation_run = "walk"
	hero.dash_enabled = true
	await tap("dash", 3)
	same(sprite.animation, &"walk", "a dash")
	hero.teleport(Vector2(0, -500))
	await ticks(5)
	same(sprite.animation, &"jump", "a fall")


func test_follows_a_name_that_changes_in_play():
	var sprite = await _dress_in_sprite(["idle", "armed"])
	animator.set_animation_idle("armed")
	await ticks(2)
	same(sprite.animation, &"armed", "animation")


func test_pauses_on_a_ladder():
	var sprite = await _dress_in_sprite(["idle", "climb"])
	level.area(Rect2(-8, -200, 16, 200), {meta = {climbable = true}})
	hero.climb_enabled = true
	for moving in [true, false, true]:
		hold("up", moving)
		await ticks(6)
		same([sprite.animation, sprite.is_playing()], [&"climb", moving], "climbing")


func test_an_override_plays_to_its_end():
	var sprite = await _dress_in_sprite(["idle", "run", "attack"])
	sprite.sprite_frames.set_animation_loop("attack", false)
	var finished = []
	animator.override_finished.connect(finished.append)
	animator.play_override("attack")
	hold("right")
	await seconds(0.3)
	same(sprite.animation, &"attack", "during")
	await seconds(0.3)
	same([sprite.animation, finished], [&"run", [&"attack"]], "after")
	animator.play_override("idle")
	await seconds(1.0)
	same(sprite.animation, &"idle", "a loop goes on")
	animator.stop_override()
	await ticks(2)
	same(sprite.animation, &"run", "until stopped")
	expect_message('no animation named "atack"')
	animator.play_override("atack")


func test_drives_an_animation_player_and_flips_a_rig():
	await on_floor()
	var player = AnimationPlayer.new()
	var library = AnimationLibrary.new()
	for title in ["idle", "run", "attack"]:
		library.add_animation(title, Animation.new())
	player.add_animation_library("", library)
	var rig = Node2D.new()
	animator = RustPlatformerAnimator.new()
	[player, rig, animator].map(hero.add_child)
	animator.flip_target = animator.get_path_to(rig)
	hold("left")
	await ticks(5)
	same([str(player.current_animation), rig.scale], ["run", Vector2(-1, 1)], "running left")
	animator.play_override("attack")
	await seconds(0.5)
	same(player.current_animation, "attack", "override")
	await seconds(0.7)
	same(player.current_animation, "run", "after it")


func test_says_once_what_is_missing():
	await on_floor()
	expect_message("nothing to animate")
	hero.add_child(RustPlatformerAnimator.new())
	expect_message("No character was found")
	level.add_child(RustPlatformerAnimator.new())
	await tap("right", 10)
	check(feet().x > 0, "the game goes on")


func test_marks_a_landing_a_turn_and_an_air_jump():
	var sprite = await _dress_in_sprite(["idle", "run", "jump", "fall", "land", "turn", "flip"])
	var seen = []
	sprite.animation_changed.connect(func(): seen.append(str(sprite.animation)))
	hero.max_air_jumps = 1
	animator.animation_land = "land"
	animator.animation_turn = "turn"
	animator.animation_air_jump = "flip"
	await tap("jump", 10)
	await ticked
	await tap("jump", 100)
	await tap("left", 40)
	same(seen, ["jump", "flip", "fall", "land", "idle", "turn", "run"], "animations")


func test_playback_follows_the_speed():
	var sprite = await _dress_in_sprite(["idle", "run"])
	animator.playback_follows_speed = true
	hero.input_source = hero.INPUT_MANUAL
	for lean_and_scale in [[0.5, 0.5], [1.0, 1.0], [0.1, 0.25], [0.0, 1.0]]:
		hero.input_move.x = lean_and_scale[0]
		await seconds(0.4)
		near(sprite.speed_scale, lean_and_scale[1], 0.001, "speed_scale")


func test_travels_in_an_animation_tree():
	await on_floor()
	var tree = AnimationTree.new()
	var library = AnimationLibrary.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	for title in ["idle", "run", "attack"]:
		var clip = Animation.new()
		clip.length = 0.3
		library.add_animation(title, clip)
		var state = AnimationNodeAnimation.new()
		state.animation = title
		tree.tree_root.add_node(title, state)
	tree.add_animation_library("", library)
	tree.name = "Tree"
	animator = RustPlatformerAnimator.new()
	animator.target = "../Tree"
	[tree, animator].map(hero.add_child)
	var finished = []
	animator.override_finished.connect(finished.append)
	var playback = tree.get("parameters/playback")
	await ticks(4)
	same(playback.get_current_node(), &"idle", "standing")
	hold("right")
	animator.play_override("attack")
	await ticks(10)
	same([playback.get_current_node(), finished], [&"attack", []], "an override")
	await ticks(20)
	same([playback.get_current_node(), finished], [&"run", [&"attack"]], "after it")


func _dress_in_sprite(titles):
	await on_floor()
	var sprite = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title in titles:
		sprite.sprite_frames.add_animation(title)
		for frame in 2:
			sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	animator = RustPlatformerAnimator.new()
	[sprite, animator].map(hero.add_child)
	await ticks(2)
	return sprite


func test_a_handler_may_free_what_is_animated():
	for changes in Setups.each(
		[{}], "on", ["override_finished", "animation_changed", "frame_changed"]
	):
		var sprite = await _dress_in_sprite(["idle", "run", "attack"])
		verdict.context = str(changes)
		sprite.sprite_frames.set_animation_loop("attack", false)
		animator.play_override("attack")
		await seconds(0.3)
		expect_message("nothing to animate")
		if changes.on == "override_finished":
			animator.override_finished.connect(func(_name): sprite.free())
		else:
			# The engine will not free a node inside its own signal, but a handler can free any other.
			var spare = sprite.duplicate()
			spare.connect(changes.on, _free.bind(sprite.get_instance_id()))
			sprite.add_sibling(spare)
			animator.flip_target = animator.get_path_to(sprite)
			animator.target = animator.get_path_to(spare)
			await seconds(0.5)
			spare.free()
		await seconds(0.5)
		check(not is_instance_valid(sprite), "freed")


func _free(id):
	if is_instance_id_valid(id):
		instance_from_id(id).free()
