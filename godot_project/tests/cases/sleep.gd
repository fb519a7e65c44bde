extends "../support/case.gd"

var floor_body
var real_ticks


func test_skips_most_ticks_at_rest():
	for changes in Setups.ALL:
		await _fall_asleep(changes)
		await seconds(1.0)
		check(real_ticks in range(9, 31 if setup.rate == 30 else 16), "%d real ticks" % real_ticks)
		same([events, hero.is_on_floor()], [[], true], "nothing happens")


func test_wakes_on_the_same_tick():
	var prods = {
		run = func(): hold("right"),
		jump = func(): hold("jump"),
		velocity = func(): hero.velocity = Vector2(100, 0),
		position = func(): hero.position.y -= 20,
		press_jump = func(): hero.press_jump(),
		launch = func(): hero.launch_to_height(10),
		teleport = func(): hero.teleport(Vector2(0, -50)),
		lock_controls = func(): hero.lock_controls(1),
		add_modifier = func(): hero.add_modifier("a", {speed = 2}),
		drop_through = func(): hero.drop_through(),
		can_sleep = func(): hero.can_sleep = false,
	}
	for changes in Setups.each(Setups.each([{}], "prod", prods.keys()), "phase", range(5)):
		await _fall_asleep(changes, {one_way = true})
		await ticks(changes.phase)
		real_ticks = 0
		prods[changes.prod].call()
		await ticked
		same(real_ticks, 1, "real ticks")


func test_notices_a_changed_world_within_a_tenth_of_a_second():
	var changes_of_world = {
		floor_removed = func(): floor_body.free(),
		floor_lowered = func(): floor_body.position.y += 3,
		floor_thinned = func(): floor_body.get_child(0).shape.size.y -= 6,
		mask = func(): hero.collision_mask = 0,
		upside_down = func(): hero.up_direction = Vector2.DOWN,
		wall_put_in = func(): level.box(Rect2(5, -40, 32, 39)),
		pushed = func(): level.lift(Rect2(5, -40, 32, 39)),
		conveyor = func(): floor_body.constant_linear_velocity.x = 100,
		gravity = func(): _point_gravity(Vector2.UP),
		updraft = func(): level.gravity_area(Rect2(-50, -50, 100, 100), Vector2(0, -900)),
	}
	var setups = Setups.each(Setups.RATES, "change", changes_of_world.keys())
	setups = Setups.each(setups, "is_heard", [true, false])
	for changes in Setups.each(setups, "phase", range(8)):
		await _fall_asleep(changes)
		await ticks(changes.phase * maxi(1, setup.rate / 80))
		var start = feet()
		changes_of_world[changes.change].call()
		await seconds(0.1)
		check(feet() != start or not hero.is_on_floor(), "noticed")


func test_stays_awake_on_a_platform_that_may_move():
	await stage()
	var lift = level.lift(FLOOR)
	await spawn(Vector2.ZERO, {can_sleep = true})
	await seconds(0.5)
	lift.velocity = Vector2(100, 0)
	await seconds(0.5)
	near(feet().x, lift.position.x, 0.1, "carried from the first tick")


func _fall_asleep(changes, options = {}):
	await stage(changes)
	floor_body = level.ground(FLOOR, options)
	await spawn(Vector2.ZERO, {can_sleep = true})
	await seconds(0.3)
	real_ticks = 0
	if changes.get("is_heard", true):
		hero.after_move.connect(func(_delta): real_ticks += 1)
