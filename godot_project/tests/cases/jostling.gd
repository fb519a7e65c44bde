extends "../support/case.gd"
## Characters that press on each other, and walls that move away.

const Watchman = preload("../support/watchman.gd")
const MANUAL = {input_source = RustPlatformer.INPUT_MANUAL}
const OTHER_BODIES = [{shape = "capsule"}, {rate = 30}, {rate = 240}]
const BODIES = Setups.DRIVES + OTHER_BODIES


func test_slides_down_another_character_that_moves():
	for changes in Setups.each(BODIES, "pace", [-20.0, 0.0, 20.0, 50.0]):
		await stage(changes)
		var other = _add_character(Rect2(8.1, -400, 16, 800), changes.pace)
		other.gravity_scale = 0.0
		await spawn(Vector2.ZERO, {wall_slide_enabled = true})
		await _keeps_state(hero.STATE_WALL_SLIDE)


func test_slides_down_a_wall_with_another_character_at_its_back():
	for changes in Setups.each(BODIES, "pace", [30.0, 300.0]):
		await stage(changes)
		level.box(Rect2(8.1, -400, 16, 800))
		_add_character(Rect2(-30, -400, 16, 800), changes.pace).gravity_scale = 0.0
		await spawn(Vector2.ZERO, {wall_slide_enabled = true})
		await _keeps_state(hero.STATE_WALL_SLIDE)
		near(feet().x, 0.1, 0.5, "out of the wall")


func test_clings_to_a_wall_that_moves_away():
	for changes in Setups.each(BODIES, "pace", [30, 120]):
		await stage(changes)
		var wall = level.lift(Rect2(8.1, -400, 16, 800))
		await spawn(Vector2.ZERO, MANUAL)
		var cling = load("res://addons/rust_platformer/moves/wall_climb.gd").new()
		cling.input_held = true
		hero.add_child(cling)
		await ticks(3)
		wall.velocity.x = changes.pace
		await _keeps_state(hero.STATE_CUSTOM)


func test_a_ray_is_not_held_against_a_slanted_ceiling():
	for changes in Setups.each(
		Setups.each(Setups.DRIVES + [{rate = 30}], "shape", ["ray"]), "rise", [0.2, 0.9]
	):
		await stage(changes)
		level.hills([Vector2(-400, 0), Vector2(20, 0), Vector2(220, -200 * changes.rise)])
		level.polygon([Vector2(0, -80), Vector2(200, -80), Vector2(200, -30)])
		await spawn()
		var watchman = Watchman.new(self, null)
		hold("right")
		same(
			(await sample(1.5, watchman.is_inside_solid_ground)).count(true),
			0,
			"ticks in the ceiling"
		)
		release("right")
		await tap("left", setup.rate)
		check(feet().x < 0 and heard("crushed").is_empty(), "walks back out, to %s" % feet())


func _add_character(rect, pace):
	var other = RustPlatformer.new()
	other.input_source = RustPlatformer.INPUT_MANUAL
	other.speed = absf(pace)
	other.input_move.x = signf(pace)
	drive(level.box(rect, {}, other))
	return other


func _keeps_state(state):
	hold("right")
	await seconds(0.5)
	events.clear()
	await seconds(1.0)
	same(
		[hero.move_state, heard("state_changed").slice(0, 3)],
		[state, []],
		"the state, and its changes"
	)
