extends "../support/recipe_stage.gd"
## One character that flips, or walks round a planet, with no area.

const RADIUS = 200.0


func _between_floor_and_ceiling(changes = {}):
	await stage(changes)
	level.ground(FLOOR)
	level.ground(Rect2(-1024, -288, 2048, 32))
	await spawn(Vector2.ZERO, {}, _recipe("flip"))


func _on_planet(changes, properties, is_round = false):
	await stage(changes)
	var corner = func(index): return Vector2.from_angle(TAU * index / 96) * RADIUS
	var planet = level.polygon(range(96).map(corner))
	if is_round:
		planet.get_child(0).free()
		var collider = CollisionShape2D.new()
		collider.shape = CircleShape2D.new()
		collider.shape.radius = RADIUS
		planet.add_child(collider)
	var own = {own_gravity_enabled = true, own_gravity_center = planet.get_path()}
	await spawn(Vector2(0, -RADIUS), properties.merged(own))


func _altitude():
	return hero.to_global(setup.offset).length() - RADIUS - height / 2


func test_a_flip_leaves_jumping_left_and_right_and_the_sprite_right():
	for changes in Setups.ODD_BODIES + Setups.RATES + [{offset = Vector2(3, -16)}, {scale = 2.0}]:
		await _between_floor_and_ceiling(changes)
		var other = level.place(RustPlatformer.new(), Vector2(-300, -1))
		other.input_source = other.INPUT_MANUAL
		var sprite = AnimatedSprite2D.new()
		sprite.sprite_frames = SpriteFrames.new()
		[sprite, RustPlatformerAnimator.new()].map(hero.add_child)
		hold("right")
		await seconds(0.3)
		hero.flip_gravity()
		var speeds = await sample(1.2, func(): return hero.velocity.x)
		same([speeds.min(), hero.is_on_floor(), hero.facing], [300.0, true, 1], "on the ceiling")
		var middle = hero.to_global(setup.offset)
		near(middle.y, -256 + height / 2, 0.3, "its middle")
		near(hero.get_gravity(), Vector2(0, -980), 0.01, "gravity")
		var drawn = sprite.global_transform
		check(drawn.x.x > 0 and drawn.y.y < 0 and not sprite.flip_h, "drawn feet up, facing right")
		release("right")
		["left", "jump"].map(hold)
		var drop = (await sample(1.0, func(): return hero.to_global(setup.offset).y)).max()
		near(drop - middle.y, FULL_JUMP, 0.3, "a jump")
		same([hero.velocity.x, hero.facing, sprite.flip_h], [-300.0, -1, true], "going left")
		same(heard("facing_changed"), [["facing_changed", -1]], "turns")
		hero.flip_gravity()
		await seconds(1.2)
		same([hero.velocity.x, hero.is_on_floor(), hero.rotation], [-300.0, true, 0.0], "back")
		near(hero.scale, Vector2.ONE * setup.scale, 1e-4, "its scale")
		near(feet(other).y, 0, 0.2, "the other character")


func test_a_respawn_stands_at_its_checkpoint_however_it_is_written():
	var steps = {
		up = func(): hero.up_direction = Vector2.UP,
		off = func(): hero.own_gravity_enabled = false,
		teleport = func(): hero.teleport(Vector2(100, 0)),
		put = func(): hero.position = Vector2(100, 0),
		wait = func(): await ticks(3),
	}
	var orders = ["up teleport", "teleport up", "up put", "off up teleport", "off wait teleport up"]
	for order in orders:
		await _between_floor_and_ceiling({offset = Vector2(0, -16)})
		hero.flip_gravity()
		await seconds(1.2)
		for step in order.split(" "):
			await steps[step].call()
		await ticks(2)
		near(hero.position, Vector2(100, 0), 0.2, order)
		same([hero.transform.y, hero.facing, hero.is_on_floor()], [Vector2.DOWN, 1, true], order)


func test_one_that_starts_flipped_reaches_the_ceiling_from_wherever_it_is_placed():
	for y in [-256, -250, -240, -224, -20, 0]:
		await _between_floor_and_ceiling({offset = Vector2(0, -16)})
		var copy = hero.duplicate()
		hero.free()
		hero = copy
		hero.position.y = y
		hero.flip_gravity()
		level.add_child(hero)
		await seconds(1.2)
		near(hero.position, Vector2(0, -256), 0.2, "from %d" % y)


func test_a_snapshot_holds_the_switch_and_the_planet():
	await _between_floor_and_ceiling()
	var upright = hero.snapshot
	hero.flip_gravity()
	await seconds(1.2)
	var flipped = [hero.snapshot, hero.position]
	hero.snapshot = upright
	check(not hero.own_gravity_enabled, "off again")
	await _between_floor_and_ceiling()
	hero.snapshot = flipped[0]
	await seconds(0.7)
	near(hero.position, flipped[1], 0.1, "a new character on the ceiling")
	await _on_planet({}, {})
	var first = [hero.snapshot, hero.own_gravity_center]
	hero.own_gravity_center = level.box(Rect2(900, 0, 9, 9)).get_path()
	await seconds(0.5)
	hero.snapshot = first[0]
	same(hero.own_gravity_center, first[1], "its planet")


func test_shipped_moves_work_upside_down():
	await _between_floor_and_ceiling()
	hero.add_child(RustPlatformerSlide.new())
	hero.flip_gravity()
	hold("right")
	await seconds(1.2)
	await tap("down", 3)
	check(hero.current_move != null and hero.velocity.x > 300, "slides right: %s" % hero.velocity)


func test_a_flip_rewinds():
	await _between_floor_and_ceiling({offset = Vector2(0, -16)})
	hero.auto_step = false
	hero.input_source = hero.INPUT_MANUAL
	var play = func(tick):
		hero.input_move.x = 1 if tick % 70 < 45 else -1
		hero.input_jump = tick % 60 > 50
		hero.step(1.0 / 60.0)
		if tick in [10, 100, 110, 130]:
			hero.flip_gravity()
		return [hero.snapshot, hero.transform, hero.up_direction]
	hero.own_gravity_enabled = true
	var moments = range(200).map(play)
	for start in range(0, 199, 5):
		hero.snapshot = moments[start][0]
		check(range(start + 1, 200).map(play) == moments.slice(start + 1), "from tick %d" % start)


func test_it_walks_and_jumps_round_a_planet():
	var bodies = [{}, {shape = "capsule"}, {offset = Vector2(0, -16)}, {rate = 30}]
	for changes in bodies + bodies.map(func(it): return it.merged({is_round = true})):
		await _on_planet(changes, {}, changes.has("is_round"))
		hold("right")
		var angles = await sample(5.0, func(): return hero.up_direction.angle())
		var turned = 0.0
		for index in range(1, angles.size()):
			turned += angle_difference(angles[index - 1], angles[index])
		near(turned * (RADIUS + height / 2), 1480, 90, "the way clockwise")
		same(heard("left_floor").size(), 0, "times off the floor")
		near(-hero.global_transform.y, hero.up_direction, 1e-3, "it stands upright")
		await seconds(1.5)
		hold("jump")
		near((await sample(1.0, _altitude)).max(), FULL_JUMP, 4, "a running jump")
		["right", "jump"].map(release)
		await seconds(0.5)
		var place = hero.position
		await seconds(2.0)
		near(hero.position, place, 0.1, "at rest")
		same([hero.move_state, heard("landed").size()], [hero.STATE_IDLE, 1], "state and landings")


func test_a_planet_rewinds():
	await _on_planet({shape = "capsule"}, {input_source = 1, auto_step = false})
	var play = func(tick):
		hero.input_move.x = 1 if tick % 100 < 85 else -1
		hero.input_jump = tick % 70 > 55
		hero.step(1.0 / 60.0)
		return [hero.snapshot, hero.transform]
	var moments = range(300).map(play)
	for start in range(0, 299, 9):
		hero.snapshot = moments[start][0]
		check(range(start + 1, 300).map(play) == moments.slice(start + 1), "from tick %d" % start)


## CASES 115.
func test_a_snapshot_keeps_how_a_script_turned_the_character():
	await _on_planet({shape = "capsule"}, {own_gravity_enabled = false})
	var area = level.gravity_area(Rect2(-600, -600, 1200, 1200), Vector2(0, 980))
	area.gravity_point = true
	area.gravity_point_center = Vector2.ZERO
	var turn = func():
		hero.up_direction = hero.position.normalized()
		hero.rotation = hero.up_direction.angle() + PI / 2
	var first = hero.snapshot
	ticked.connect(turn)
	await tap("right", 130)
	await seconds(0.3)
	ticked.disconnect(turn)
	var under = [hero.snapshot, hero.transform, hero.up_direction]
	check(hero.up_direction.y > 0.9, "it has walked to the underside")
	hero.snapshot = first
	same([hero.rotation, hero.up_direction, hero.is_on_floor()], [0.0, Vector2.UP, true], "on top")
	hero.snapshot = under[0]
	await ticks(5)
	check(hero.transform.is_equal_approx(under[1]) and hero.is_on_floor(), "as it stood")
	near(hero.up_direction, under[2], 1e-6, "up")


## CASES 116.
func test_up_direction_alone_gets_one_message():
	await _between_floor_and_ceiling()
	expect_message("Turn on own_gravity_enabled")
	hero.up_direction = Vector2.DOWN
	await seconds(2.0)
	near(feet().y, 0, 0.2, "it stays where it was")


func test_a_missing_planet_gets_one_message():
	expect_message("own_gravity_center names no Node2D")
	await on_floor({}, {own_gravity_enabled = true, own_gravity_center = ^"Nowhere"})
	await tap("right", 30)
	same(speed().x, 300.0, "it plays on")
