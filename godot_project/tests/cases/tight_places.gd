extends "../support/case.gd"
## Shapes that change, odd feet, and gaps with no room to spare.

const TUNNEL = Rect2(32, -84, 160, 64)


func test_a_game_may_shrink_the_shape_too_while_crouched():
	var ways = ["resize", "resize about the middle", "swap", "disable"]
	for changes in Setups.each(Setups.DRIVES + [{shape = "capsule"}, {rate = 30}], "way", ways):
		await on_floor(changes, {crouch_enabled = true})
		level.box(TUNNEL)
		_shrink_on_crouch(changes.way)
		hold("down")
		hold("right")
		await until(func(): return feet().x > 80, "the tunnel")
		release("down")
		await seconds(0.5)
		same(hero.move_state, hero.STATE_CROUCH, "in the tunnel")
		await until(func(): return hero.move_state == hero.STATE_RUN, "standing up outside")
		await seconds(0.2)
		check(feet().x > 200 and absf(feet().y) < 0.2, "out, at %s" % feet())
		same(heard("landed"), [], "landings")


func test_a_crouch_outlasts_what_resets_the_shape():
	var deeds = {
		reparent = func(): hero.reparent(level.get_child(0)),
		place = func(): hero.get_child(0).position = hero.get_child(0).position,
		shape = func(): hero.get_child(0).shape = hero.get_child(0).shape.duplicate(),
		enable = func(): hero.get_child(0).disabled = false,
	}
	for changes in Setups.each(Setups.DRIVES + [{shape = "capsule"}], "deed", deeds.keys()):
		await on_floor(changes, {crouch_enabled = true})
		hold("down")
		await ticks(5)
		events.clear()
		var place = hero.global_position
		deeds[changes.deed].call()
		await ticks(10)
		same(events, [], "signals")
		near(hero.global_position, place, 0.1, "place")


func test_lands_flush_on_any_foot():
	var setups = Setups.each(Setups.ODD_BODIES, "one_way", [false, true])
	for changes in Setups.each(setups, "drop", [30, 200, 207, 600]):
		await stage(changes)
		level.ground(FLOOR, {one_way = changes.one_way})
		await spawn(Vector2(0, -changes.drop))
		var depths = await sample(1.5, func(): return feet().y)
		near(depths.max(), 0, 0.2, "deepest")
		same([heard("landed").size(), heard("left_floor")], [1, []], "signals")


func test_no_shape_lifts_the_body_onto_a_plank_that_it_flies_into():
	var bodies = Setups.each(Setups.RATES, "shape", ["rectangle", "several", "ray"])
	var setups = Setups.each(bodies, "pace", [300, 900])
	for changes in Setups.each(setups, "below", [3, 9, 14]):
		await stage(changes)
		level.ground(Rect2(0, -160, 96, 4), {one_way = true})
		var start = Vector2(-half_width - 0.5, changes.below - 160)
		await spawn(start, {speed = changes.pace, input_source = RustPlatformer.INPUT_MANUAL})
		hero.teleport(start - level.feet_offset())
		hero.velocity = Vector2(changes.pace, 0)
		hero.input_move = Vector2.RIGHT
		var heights = await sample(0.3, func(): return feet().y)
		check(heights.min() > start.y - 0.2, "lifted to %s" % heights.min())
		same(heard("landed"), [], "landings")


func test_every_move_works_on_any_foot():
	for changes in Setups.ODD_BODIES:
		await on_floor(changes, Setups.EVERY_MOVE.merged({crouch_height = 12.0}))
		level.ground(Rect2(-32, -48, 64, 4), {one_way = true})
		level.area(Rect2(-72, -96, 16, 96), {meta = {climbable = true}})
		level.box(Rect2(-300, -80, 100, 64))
		level.ground(Rect2(96, -128, 64, 128))
		hold("jump")
		near(await peak(1.2), FULL_JUMP, 0.3, "a jump through a plank")
		near(feet().y, -48, 0.2, "on the plank")
		release("jump")
		hold("down")
		await ticks(2)
		await tap("jump", setup.rate / 2)
		near(feet().y, 0, 0.2, "dropped")
		hold("left")
		await until(func(): return feet().x < -250, "crawling under")
		await stop_at(Vector2(-64, 0))
		await tap("up", setup.rate / 2)
		near(feet().y, -60, 0.3, "climbed")
		await stop_at(Vector2(95.9 - half_width, -125))
		hold("right")
		await until(
			func(): return hero.move_state == hero.STATE_LEDGE_HANG or feet().x > 96, "ledge"
		)
		release("right")
		await tap("up", setup.rate / 2)
		near(feet().y, -128, 0.2, "pulled up")


func test_fits_a_tunnel_of_just_its_height():
	var setups = Setups.DRIVES + Setups.RATES + [{shape = "capsule"}, {angle = 90.0}]
	setups += [{offset = Vector2(0, -16)}, {scale = 2.0, size = Vector2(8, 16)}]
	for changes in Setups.each(setups, "ground", ["box", "tiles"]):
		await on_floor(changes)
		level.ground(Rect2(64, -64, 160, 32))
		hold("right")
		await seconds(1.2)
		near(feet(), Vector2(330, 0), 6, "through at full speed")
		same(heard("left_floor"), [], "left the floor")


func test_stands_still_when_wedged_under_a_ceiling():
	var setups = Setups.DRIVES + [{angle = 180.0, offset = Vector2(0, -16)}, {shape = "capsule"}]
	for changes in Setups.each(setups, "room", [0.0, 0.03, 0.06, 0.1]):
		await on_floor(changes)
		level.box(Rect2(64, -40 - changes.room, 160, 8))
		await stop_at(Vector2(140, 0))
		await ticks(5)
		events.clear()
		var stands = await sample(0.5, func(): return hero.is_on_floor())
		same([events, stands.count(false)], [[], 0], "signals, and ticks off the floor")


func test_slides_down_a_turned_wall_without_losing_it():
	var setups = [
		{angle = 37.0, shape = "capsule"}, {angle = -112.0, rate = 30, ground = "polygon"}
	]
	for changes in Setups.each(setups, "drive", ["frames", "half steps"]):
		await on_floor(changes, {wall_slide_enabled = true})
		level.ground(Rect2(140, -400, 64, 400))
		await stop_at(Vector2(131, -300))
		hold("right")
		await seconds(0.3)
		events.clear()
		await seconds(2.0)
		same([hero.move_state, events], [hero.STATE_WALL_SLIDE, []], "the state, and signals")


func test_a_ray_does_not_lift_the_head_into_an_overhang():
	for changes in Setups.each(Setups.DRIVES + [{rate = 30}], "shape", ["ray"]):
		await on_floor(changes)
		level.box(Rect2(64, -6, 64, 6))
		level.box(Rect2(32, -44, 128, 10))
		hold("right")
		near(await peak(1.0, 0.0), 0, 2.1, "its rise")
		near(feet().x, 62, 4, "stopped at the step")
		same(heard("crushed"), [], "crushes")


func test_a_ray_holds_up_a_dash_into_the_floor():
	var dash = {dash_enabled = true, dash_directions = RustPlatformer.DASH_EIGHT_WAY}
	for changes in Setups.each(Setups.RATES, "shape", ["ray"]):
		await on_floor(changes, dash)
		await stop_at(Vector2(0, -24))
		["right", "down", "dash"].map(hold)
		var depths = await sample(0.3, func(): return feet().y)
		near(depths.max(), 0, 0.5, "its lowest")


func test_does_not_fit_a_lower_tunnel():
	for changes in Setups.RATES:
		await on_floor(changes)
		level.box(Rect2(64, -64, 160, 32.5))
		await tap("right", setup.rate)
		near(feet().x, 56, 0.2, "at its mouth")


func test_fits_a_shaft_of_just_its_width():
	for changes in Setups.each(Setups.DRIVES + Setups.RATES, "ground", ["box", "tiles"]):
		await stage(changes)
		level.ground(Rect2(-64, 64, 128, 16))
		level.ground(Rect2(-64, -64, 64, 64))
		level.ground(Rect2(16, -64, 64, 64))
		await spawn(Vector2(8.07, -100))
		await seconds(1.5)
		near(feet(), Vector2(8, 64), 0.2, "down through it")
		hold("jump")
		near(await peak(), FULL_JUMP, 0.5, "a jump up into it")


func test_lands_on_a_slope_without_sliding_back():
	var setups = Setups.RATES + Setups.DRIVES + [{shape = "capsule"}]
	for changes in Setups.each(Setups.each(setups, "rise", [1.0, 0.5]), "drop", [60, 107, 200]):
		await stage(changes)
		level.hills([Vector2(-400, 400 * changes.rise), Vector2(400, -400 * changes.rise)])
		await spawn(Vector2(0, -changes.drop), {speed = 60.0})
		hold("right")
		var places = await sample(1.0, func(): return feet().x)
		var steps = range(1, places.size()).map(func(i): return places[i] - places[i - 1])
		check(steps.min() > -0.1, "slid back by %s" % -steps.min())


func test_lands_beside_a_wall_with_no_speed_into_it():
	for changes in Setups.each(Setups.ALL, "drop", [20, 33, 100]):
		await on_floor(changes)
		level.ground(Rect2(32, -256, 32, 256))
		hero.teleport(
			level.to_global(Vector2(31.9 - half_width, -changes.drop) - level.feet_offset())
		)
		hold("right")
		await until(func(): return heard("landed").size() == 1, "landing")
		near(speed().x, 0, 0.01, "speed")
		same(hero.move_state, hero.STATE_IDLE, "state")


func test_finds_a_ladder_on_any_canvas_layer():
	for changes in Setups.each([{}], "hero_too", [false, true]):
		await on_floor(changes, {climb_enabled = true})
		var layer = CanvasLayer.new()
		level.add_child(layer)
		level.area(Rect2(-8, -200, 16, 200), {meta = {climbable = true}}).reparent(layer)
		if changes.hero_too:
			hero.reparent(layer)
		await ticks(2)
		await tap("up", 30)
		near(feet().y, -60, 0.2, "climbed")


func _shrink_on_crouch(way):
	var collider = hero.get_child(0)
	var tall = collider.shape
	var low = RectangleShape2D.new()
	low.size = Vector2(16, 14)
	var spare = CollisionShape2D.new()
	spare.shape = low
	spare.position.y = 9
	spare.disabled = true
	hero.add_child(spare)
	hero.state_changed.connect(
		func(_from, to):
			var crouched = to == hero.STATE_CROUCH
			if way == "disable":
				collider.disabled = crouched
				spare.disabled = not crouched
			elif way == "swap" or tall is CapsuleShape2D:
				collider.shape = low if crouched else tall
			else:
				tall.size.y = 14 if crouched else 32
			if way in ["resize", "swap"]:
				collider.position.y = 9 if crouched else 0
	)
