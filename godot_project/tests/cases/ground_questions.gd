extends "../support/recipe_stage.gd"
## What a game asks about the ground, and about a setting.


func _patrol(changes):
	await stage(changes)
	level.hills([Vector2(-100, 0), Vector2(40, 0), Vector2(100, -40), Vector2(160, -40)])
	level.box(Rect2(-100, -64, 16, 64))
	await spawn(Vector2.ZERO, {}, _recipe("patrol"))


func _mark_tiles(layer, cells, title, value):
	var index = layer.tile_set.get_custom_data_layers_count()
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_name(index, title)
	layer.tile_set.set_custom_data_layer_type(index, typeof(value))
	layer.get_cell_tile_data(cells).set_custom_data(title, value)


func test_the_patrol_turns_at_a_wall_and_a_pit_and_not_at_a_slope():
	for shape in ["rectangle", "capsule", "ray"]:
		await _patrol({shape = shape})
		var places = await sample(12.0, func(): return feet().x)
		near(places.min(), -76, 1, "the wall")
		near(places.max(), 154, 3, "the pit")
		same([heard("facing_changed").size(), heard("left_floor")], [4, []], "turns and falls")


func test_the_patrol_survives_a_rewind():
	await _patrol({})
	var moments = await sample(8.0, func(): return [hero.snapshot, hero.position])
	for start in range(0, 360, 17):
		hero.snapshot = moments[start][0]
		await ticks(100)
		near(hero.position, moments[start + 100][1], 0.1, "100 ticks after tick %d" % start)


func test_an_edge_is_a_drop_in_front():
	for changes in Setups.ALL + Setups.ODD_BODIES:
		await stage(changes)
		level.ground(Rect2(-192, 0, 384, 32))
		await spawn()
		same([hero.is_at_floor_edge(), hero.is_at_floor_edge(1, 200)], [false, true], "the middle")
		for side in [-1, 1]:
			await stop_at(Vector2(side * (190 - half_width), 0))
			check(not hero.is_at_floor_edge(side), "2 px short of it")
			await stop_at(Vector2(side * (194 - half_width), 0))
			same(
				[hero.is_at_floor_edge(side), hero.is_at_floor_edge(-side)], [true, false], "at it"
			)
		await tap("jump", 5)
		check(not hero.is_at_floor_edge(1), "in the air")


func test_a_step_a_one_way_platform_and_a_wall_are_no_edge():
	await stage()
	level.box(Rect2(-64, 0, 64, 32))
	var step = level.box(Rect2(0, 6, 64, 32))
	level.box(Rect2(-128, 0, 64, 4), {one_way = true})
	level.box(Rect2(-144, -64, 16, 64))
	await spawn(Vector2(-6, 0))
	check(hero.is_at_floor_edge(1), "6 px down, with no step_height")
	hero.step_height = 8
	check(not hero.is_at_floor_edge(1), "with one")
	hero.add_collision_exception_with(step)
	check(hero.is_at_floor_edge(1), "a body that it goes through")
	for x in [-60, -119.9]:
		await stop_at(Vector2(x, 0))
		check(not hero.is_at_floor_edge(-1), "at %s" % x)


func test_what_is_underfoot():
	for changes in Setups.ODD_BODIES:
		await stage(changes)
		var layer = level.tiles(Rect2(-64, 0, 128, 16))
		var lift = level.lift(Rect2(128, 0, 128, 16))
		await spawn(Vector2(21, 0))
		var on_tile = hero.snapshot
		await stop_at(Vector2(190, 0))
		lift.velocity.y = 120
		await ticks(9)
		same([hero.get_node_underfoot(), hero.get_tile_underfoot()], [lift, null], "a lift")
		await tap("jump", 5)
		same(hero.get_node_underfoot(), null, "in the air")
		hero.snapshot = on_tile
		same(
			[hero.get_node_underfoot(), hero.get_cell_underfoot()], [layer, Vector2i(1, 0)], "tile"
		)
		same(hero.get_tile_underfoot(), layer.get_cell_tile_data(Vector2i(1, 0)), "its data")


func test_footsteps():
	await stage()
	_mark_tiles(level.tiles(Rect2(-64, 0, 128, 16)), Vector2i.ZERO, "sound", "grass")
	level.box(Rect2(64, 0, 640, 16))
	await spawn(Vector2.ZERO, {}, _recipe("footsteps"))
	hold("right")
	for step in await sample(0.6, func(): return [feet().x, hero.get_footstep_sound()]):
		same(step[1], "grass" if step[0] < 64 else "stone", "at %s" % step[0])


func test_a_crumbling_floor():
	await stage()
	level.tiles(Rect2(-64, 0, 128, 16))
	var layer = level.tiles(Rect2(64, 0, 64, 16), {margin = 2.0})
	_mark_tiles(layer, Vector2i(4, 0), "crumbles", true)
	await spawn(Vector2.ZERO, {}, _recipe("crumble"))
	await stop_at(Vector2(88, 0))
	await seconds(0.6)
	check(feet().y > 32, "it has fallen through")
	same(
		[layer.get_cell_source_id(Vector2i(5, 0)), layer.get_used_cells().size() > 8],
		[-1, true],
		"left"
	)


func test_teetering():
	await stage()
	level.box(Rect2(-64, 0, 128, 32))
	await spawn()
	var sprite = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title in ["idle", "teeter"]:
		sprite.sprite_frames.add_animation(title)
		sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	[sprite, _recipe("teeter")].map(hero.add_child)
	for place in [[62, "teeter"], [0, "idle"]]:
		await stop_at(Vector2(place[0], 0))
		await ticks(3)
		same(sprite.animation, place[1], "at %d" % place[0])


func test_a_setting_in_effect():
	var tight = load("res://addons/rust_platformer/presets/tight.tres")
	await _play_as("speed_meter", {shared_tuning = tight, max_air_jumps = 2})
	hero.add_modifier("mud", {speed = 0.5, jump_height = 2})
	hold("right")
	await seconds(0.5)
	same(
		[hero.get_setting_in_effect("speed"), hero.get_share_of_top_speed()], [110.0, 1.0], "speed"
	)
	near(hero.get_setting_in_effect("jump_height"), tight.jump_height * 2, 0.01, "height")
	check(is_same(hero.get_setting_in_effect("max_air_jumps"), 2), "a count is an int")
	check(is_same(hero.get_setting_in_effect("dash_enabled"), false), "a switch is a bool")
	expect_message("Name a setting")
	same(hero.get_setting_in_effect("sped"), null, "a wrong name")
