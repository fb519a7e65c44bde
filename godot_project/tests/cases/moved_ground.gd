extends "../support/case.gd"
## Ground that the engine has no velocity for, before the character has stood on it.

const Mover = preload("../support/mover.gd")
const WAYS = ["physics frame", "static", "static on drawn frames"]


func test_a_rising_one_way_lift_catches_a_body_that_rises_more_slowly():
	for changes in Setups.each(Setups.each([{}, {shape = "capsule"}], "way", WAYS), "gap", [9, 30]):
		await stage(changes)
		var lift = Mover.new(level, changes.way, Rect2(-64, 300, 128, 8), {one_way = true})
		await spawn(Vector2(0, -200), {auto_step = false})
		lift.start(func(time): return Vector2(0, -350 * time))
		await ticks(20)
		await stop_at(Vector2(0, lift.body.position.y - 4 - 12 - changes.gap))
		hero.auto_step = true
		hero.launch(Vector2(0, -300))
		await seconds(1.0)
		check(hero.is_on_floor(), "caught")
		near(feet().y, lift.body.position.y - 4, 7, "on the lift")


func test_a_jump_pressed_before_a_first_landing_has_the_floors_speed():
	for changes in Setups.each([{}], "way", WAYS):
		await stage(changes)
		var deck = Mover.new(level, changes.way, Rect2(-400, 0, 800, 8))
		deck.start(func(time): return Vector2(120 * time, 0))
		await spawn(Vector2(0, -100))
		await until(func(): return feet().y > -20, "about to land")
		hold("jump")
		await until(func(): return not heard("jumped").is_empty(), "jumped")
		near(speed().x, 120, 1, "its speed")


func test_grabs_a_ledge_that_moves_away():
	for changes in Setups.each(Setups.each([{}], "way", WAYS), "gap", [0.5, 2, 4, 6, 8, 10]):
		await stage(changes)
		var wall = Mover.new(level, changes.way, Rect2(0, 0, 200, 400))
		await spawn(Vector2(-300, -300), {ledge_grab_enabled = true, auto_step = false})
		wall.start(func(time): return Vector2(120 * time, 0))
		await ticks(10)
		await stop_at(Vector2(wall.body.position.x - 100 - half_width - changes.gap, 2))
		hero.auto_step = true
		hero.velocity = Vector2(150, 0)
		hold("right")
		await until(func(): return hero.move_state == hero.STATE_LEDGE_HANG, "hangs")


func test_a_level_that_moves_as_a_whole_gives_a_jump_no_speed():
	await on_floor()
	for tick in 70:
		level.position.x += 2
		if tick in [10, 69]:
			hold("jump")
		if tick == 12:
			release("jump")
		await ticked
	await ticks(3)
	same(heard("jumped").size(), 2, "jumps")
	near(speed().x, 0, 0.01, "its speed")


func test_stays_put_when_a_body_for_each_tile_is_made_anew():
	for change in ["tile set", "tile under the feet"]:
		await stage({ground = "tiles"})
		level.tiles(Rect2(-160, 0, 320, 16)).set("physics_quadrant_size", 1)
		await spawn(Vector2(8, 0))
		if change == "tile set":
			level.zone(Rect2(320, -16, 16, 16), {hazard = true})
		else:
			level.tile_layer.erase_cell(Vector2i.ZERO)
		await ticks(10)
		near(feet().x, 8, 0.1, "after a change of the " + change)
