extends "../support/case.gd"
## Being pressed by something that moves.


func test_is_crushed_only_where_there_is_no_room():
	var presses = {
		from_above = [Rect2(-32, -80, 64, 32), Vector2(0, 1)],
		from_the_side = [Rect2(30, -64, 32, 63), Vector2(-1, 0)],
	}
	var setups = Setups.each(Setups.RATES + [{shape = "capsule"}], "press", presses.keys())
	for changes in Setups.each(setups, "pace", [30, 200]):
		await on_floor(changes)
		level.box(
			Rect2(-72, -64, 64, 64) if changes.press == "from_the_side" else Rect2(200, -9, 9, 9)
		)
		var press = level.lift(presses[changes.press][0])
		var start = press.position
		press.velocity = presses[changes.press][1] * changes.pace
		var room = 16 if changes.press == "from_above" else 22
		await until(func(): return not heard("crushed").is_empty(), "crushed")
		var closed = press.position.distance_to(start) - room
		check(closed > 0 and closed < 5 + 2.0 * changes.pace / setup.rate, "at %s px" % closed)


func test_is_not_crushed_by_a_push_or_a_start_inside_a_wall():
	await on_floor()
	level.lift(Rect2(30, -64, 32, 63)).velocity.x = -400
	await seconds(0.5)
	level.box(Rect2(400, -64, 64, 64))
	await stop_at(Vector2(398, 0))
	await seconds(0.5)
	same(heard("crushed"), [], "crushes")


func test_is_never_pressed_into_the_level():
	var presses = {
		down = [Rect2(-48, -140, 96, 64), Vector2.DOWN],
		left = [Rect2(40, -96, 64, 95), Vector2.LEFT],
		up = [Rect2(-48, 2, 96, 64), Vector2.UP],
	}
	var setups = Setups.each(
		Setups.ALL + Setups.ODD_BODIES + Setups.DRIVES, "press", presses.keys()
	)
	for changes in Setups.each(setups, "pace", [90, 600]):
		await stage(changes)
		_build_thin_room()
		await spawn(Vector2(-10, 0))
		var press = level.lift(presses[changes.press][0])
		press.velocity = presses[changes.press][1] * changes.pace
		var room = Rect2(-32, -80, 400, 80).grow(1)
		var size = Vector2(2 * half_width, height)
		var boxes = await sample(
			130.0 / changes.pace, func(): return Rect2(feet() - Vector2(half_width, height), size)
		)
		same(boxes.filter(func(box): return not room.encloses(box)).slice(0, 1), [], "in a wall")
		check(not heard("crushed").is_empty(), "never crushed")
		press.free()
		await until(func(): return hero.is_on_floor() and absf(feet().y) < 0.2, "standing again")


func test_is_not_pressed_into_a_wall_by_another_character():
	for changes in Setups.each(Setups.RATES + Setups.DRIVES, "size", [Vector2(8, 8)]):
		await stage(changes)
		_build_thin_room()
		await spawn(Vector2(-27.9, 0))
		var other = level.box(Rect2(0, -33, 16, 32), {}, RustPlatformer.new())
		await ticks(3)
		other.position.x = -18
		var places = await sample(0.5, func(): return feet().x)
		near(places.min(), -28, 0.5, "its furthest")


func test_stays_on_its_lift_when_another_pinches_it_and_goes_back():
	for changes in Setups.each(Setups.RATES + Setups.DRIVES, "depth", [2, 5]):
		await stage(changes)
		level.lift(Rect2(-48, 0, 96, 8))
		var press = level.lift(Rect2(-48, -60, 96, 8))
		await spawn()
		press.course = func(time):
			return Vector2(
				0, (20 + changes.depth) * 2 * cos(2 * minf(time, PI / 2)) * float(time < PI / 2)
			)
		await seconds(2.0)
		same([heard("crushed").size(), hero.is_on_floor()], [1, true], "crushes, and the floor")
		near(feet().y, 0, 0.2, "on its lift")


## Walls that a body would be through at once.
func _build_thin_room():
	level.ground(Rect2(-48, 0, 448, 2))
	level.box(Rect2(-48, -82, 448, 2))
	level.box(Rect2(-34, -82, 2, 84))
