extends "../support/case.gd"
## A rider follows its floor, however and whenever that is moved.

const Mover = preload("../support/mover.gd")
const DECK = Rect2(-200, 0, 400, 8)
## The tests draw 60 frames a second, so these give from a quarter of a frame to three a tick.
const FRAME_RATIOS = [
	{rate = 20}, {rate = 25}, {rate = 47}, {}, {rate = 62}, {rate = 120}, {rate = 240}
]

var mover


func test_rides_a_floor_that_is_moved_in_any_way():
	var courses = {
		across = func(time): return Vector2(200 * time, 0),
		up = func(time): return Vector2(0, -200 * time),
		round = func(time): return Vector2(sin(4 * time), cos(4 * time) - 1) * -60,
	}
	var setups = (
		Setups.DRIVES
		+ [{rate = 120, shape = "capsule"}, {angle = 37.0, rate = 30}, {shape = "ray"}]
	)
	setups = Setups.each(Setups.each(setups, "way", Mover.WAYS), "course", courses.keys())
	for index in setups.size():
		await _board(setups[index].merged({one_way = index % 2 == 0}))
		var place = _place_on_floor()
		mover.start(courses[setup.course])
		await seconds(0.8)
		near(_place_on_floor(), place, 0.25, "place on the floor")
		check(mover.body.global_position.length() > 50, "the floor has moved")
		same(events, [], "signals")


func test_rides_tweens_animations_and_paths():
	for changes in Setups.each(
		Setups.each([{}, {rate = 120}], "idle", [true, false]), "by", ["tween", "animation", "path"]
	):
		await _board(changes.merged({way = "physics frame"}))
		var place = _place_on_floor()
		var moved = [
			mover.body, "position", mover.body.position, mover.body.position + Vector2(150, -80)
		]
		if changes.by == "path":
			moved = [_put_on_path(mover.body, Vector2(150, -80)), "progress_ratio", 0.0, 1.0]
		if changes.by == "tween":
			var mode = Tween.TWEEN_PROCESS_IDLE if changes.idle else Tween.TWEEN_PROCESS_PHYSICS
			level.create_tween().set_process_mode(mode).tween_property(
				moved[0], moved[1], moved[3], 1.0
			)
		else:
			_animate(moved, changes.idle)
		await seconds(1.2)
		near(feet(), Vector2(150, -80), 0.25, "where it was taken")
		near(_place_on_floor(), place, 0.25, "place on the floor")
		same(events, [], "signals")


func test_is_carried_on_a_network_tick():
	for changes in Setups.each(
		[{}, {rate = 120}], "way", ["network tick", "physics frame", "static"]
	):
		await _board(changes, {auto_step = false, input_source = RustPlatformer.INPUT_MANUAL})
		hero.step(1.0 / 30)
		mover.start(func(time): return Vector2(200 * time, 0))
		for tick in 75:
			await ticks(setup.rate / 30)
			hero.input_jump = tick > 30
			hero.step(1.0 / 30)
		near(_place_on_floor().x, 0, 1, "place after a ride and a jump")
		check(feet().x > 480 and heard("landed").size() == 2, "carried to %s" % feet())


func test_a_straight_jump_lands_where_it_began_at_any_frame_rate():
	var setups = Setups.each(
		FRAME_RATIOS + Setups.DRIVES,
		"way",
		["drawn frames", "static on drawn frames", "network tick", "static"]
	)
	for changes in Setups.each(setups, "delay", [0, 1, 2]):
		if changes.way == "network tick" and changes.get("rate", 60) % 30 != 0:
			continue
		await _board(changes)
		mover.start(func(time): return Vector2(200 * time, 0))
		await ticks(setup.rate * 0.7 + changes.delay)
		hold("jump")
		await seconds(0.3)
		near(speed().x, 200, 1, "speed in the air")
		await seconds(0.8)
		# The floor itself moves in steps of this size.
		var step = 200.0 / (30 if changes.way == "network tick" else 60)
		near(_place_on_floor().x, 0, step + 0.5, "place on the floor")
		near(speed().x, 0, 1, "speed after landing")


func test_keeps_its_place_on_a_seesaw():
	var setups = Setups.DRIVES + [{shape = "capsule"}, {rate = 30}, {shape = "polygon"}]
	setups = Setups.each(setups, "way", ["physics frame"]) + Setups.each([{}], "way", Mover.WAYS)
	for changes in Setups.each(setups, "x", [100, -30]):
		await _board(changes.merged({one_way = changes.x < 0}), {}, Vector2(changes.x, 0))
		mover.start(
			func(_time): return Vector2.ZERO,
			func(time): return 0.4 * sin(minf(time, 6) * TAU / 1.5)
		)
		await seconds(6.2)
		near(feet(), Vector2(changes.x, 0), 0.5, "place after four swings")
		same(events, [], "signals")


func test_lands_on_the_rising_end_of_a_turning_plank():
	var ways = ["physics frame", "static", "drawn frames", "character"]
	for changes in Setups.each(Setups.each([{}, {rate = 120}], "way", ways), "spin", [0.6, 1.5]):
		await stage(changes)
		mover = Mover.new(level, changes.way, DECK, {one_way = true})
		mover.start(
			func(_time): return Vector2.ZERO,
			func(time): return -changes.spin * minf(time, 0.7 / changes.spin)
		)
		await ticks(3)
		var bodies = range(24).map(_add_faller)
		await seconds(1.5)
		same(
			bodies.filter(func(body): return _place_on_floor(body).y > 0).size(), 0, "fell through"
		)


func test_two_characters_ride_a_lift_one_on_the_other():
	var setups = Setups.each(Setups.DRIVES + [{rate = 30}, {rate = 240}], "pace", [40, 150])
	for changes in Setups.each(Setups.each(setups, "one_way", [true, false]), "drop", [20, 47]):
		await _board(changes.merged({way = "physics frame"}))
		mover.start(func(time): return Vector2(0, -changes.pace * minf(time, 1.2)))
		var upper = RustPlatformer.new()
		drive(level.place(upper, Vector2(0, -height - changes.drop)))
		await seconds(1.5)
		near(feet(), Vector2(0, -changes.pace * 1.2), 1, "the lower")
		near(feet(upper), feet() - Vector2(0, height), 1, "the upper")
		same(events, [], "signals")


func test_stays_on_moving_tiles_while_another_cell_changes():
	var setups = Setups.each(
		Setups.each(Setups.DRIVES, "kinematic", [true, false]),
		"pace",
		[Vector2(0, -120), Vector2(90, -200)]
	)
	for changes in Setups.each(setups, "one_way", [true, false]):
		await stage(changes)
		var layer = level.tiles(Rect2(0, 0, 240, 4), {one_way = changes.one_way})
		layer.use_kinematic_bodies = changes.kinematic
		await spawn(Vector2(24, 0))
		for tick in 60:
			layer.position += changes.pace / 60
			if tick % 10 == 5:
				layer.erase_cell(Vector2i(7 + tick / 10, 0))
			await ticked
		await ticks(2)
		near(feet() - layer.position, Vector2(24, 0), 0.25, "place on the tiles")
		same(events, [], "signals")


func test_falls_straight_when_a_script_takes_it_off_its_floor():
	var setups = Setups.each(Setups.DRIVES, "way", ["physics frame", "static", "conveyor"])
	for changes in Setups.each(
		setups, "leap", [Vector2(0, -20), Vector2(900, -100), Vector2(0, 60)]
	):
		await _board(changes.merged({way = changes.way.replace("conveyor", "static")}, true))
		if changes.way == "conveyor":
			mover.body.constant_linear_velocity.x = 200
		else:
			mover.start(func(time): return Vector2(200 * time, 0))
		await seconds(0.3)
		hero.position += changes.leap
		hero.velocity = Vector2.ZERO
		var start = feet().x
		await seconds(0.1)
		near(feet().x, start, 0.01, "drift")


func test_is_not_carried_twice_by_a_parent_that_moves_the_floor_too():
	for changes in Setups.each(
		Setups.DRIVES + [{angle = 37.0}, {ground = "tiles"}], "parent", ["level", "lift"]
	):
		var lift
		if changes.parent == "level":
			await on_floor(changes)
		else:
			await stage(changes)
			lift = level.lift(DECK)
			await spawn()
			hero.reparent(lift)
			lift.velocity = Vector2(120, 0)
		var place = hero.position
		for tick in 40:
			level.position.x += 0 if lift or tick > 30 else 2
			await ticked
		near(hero.position, place, 0.25, "place in its parent")


func test_keeps_the_games_own_collision_exceptions():
	for changes in Setups.each(Setups.DRIVES, "one_way", [false, true]):
		await stage(changes)
		var belt = level.box(DECK, changes)
		belt.constant_linear_velocity.x = 90
		await spawn()
		hero.add_collision_exception_with(belt)
		await seconds(0.5)
		same(hero.get_collision_exceptions(), [belt], "exceptions")
		check(feet().y > 50, "fell to %s" % feet())


func test_a_moving_conveyor_adds_its_belt():
	for changes in Setups.DRIVES:
		await _board(changes.merged({way = "physics frame"}))
		mover.body.constant_linear_velocity.x = -50
		mover.start(func(time): return Vector2(120 * time, 0))
		await seconds(1.0)
		near(_place_on_floor().x, -50, 1, "place on the belt")
		await tap("jump", 5)
		near(speed().x, 70, 0.1, "speed in the air")


func test_the_bodys_own_answers_include_the_floor():
	for changes in Setups.DRIVES:
		await _board(changes.merged({way = "physics frame"}))
		mover.start(func(time): return Vector2(120, -60) * time)
		await seconds(0.5)
		near(hero.get_platform_velocity(), Vector2(120, -60), 0.1, "platform velocity")
		if setup.drive != "half steps":
			near(hero.get_real_velocity(), Vector2(120, -60), 0.5, "real velocity")
			near(hero.get_position_delta(), Vector2(2, -1), 0.01, "position delta")


func test_a_wall_carries_on_the_wall_layers():
	await stage()
	var wall = level.lift(Rect2(8.05, -900, 16, 1800))
	await spawn(Vector2.ZERO, {platform_wall_layers = 1, gravity_scale = 0.0})
	hold("right")
	wall.velocity.y = -100
	await seconds(1.0)
	near(feet().y, -100, 15, "carried")


func _board(changes, properties = {}, at = Vector2.ZERO):
	await stage(changes)
	mover = Mover.new(level, changes.way, DECK, changes)
	await spawn(at, properties)


## Measured from the middle of the floor's top.
func _place_on_floor(body = hero):
	return mover.solid_transform().affine_inverse() * level.to_global(feet(body)) + Vector2(0, 4)


func _add_faller(index):
	var body = RustPlatformer.new()
	body.collision_layer = 0
	return level.place(body, Vector2(110 + index, -60 - index * 3.7))


func _put_on_path(body, way):
	var track = Path2D.new()
	track.curve = Curve2D.new()
	[Vector2.ZERO, way].map(track.curve.add_point)
	track.position = body.position
	var follower = PathFollow2D.new()
	follower.rotates = false
	follower.loop = false
	track.add_child(follower)
	level.add_child(track)
	body.reparent(follower)
	return follower


## `moved` is a node, its property, and the values at the start and the end.
func _animate(moved, on_drawn_frames):
	var animation = Animation.new()
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, "%s:%s" % [level.get_path_to(moved[0]), moved[1]])
	animation.track_insert_key(0, 0.0, moved[2])
	animation.track_insert_key(0, 1.0, moved[3])
	var player = AnimationPlayer.new()
	player.callback_mode_process = int(on_drawn_frames)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("go", animation)
	level.add_child(player)
	player.play("go")
