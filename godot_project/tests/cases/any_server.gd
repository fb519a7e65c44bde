extends "../support/case.gd"
## Godot's own physics and Rapier differ in these. Run them on both after changing the motor.


func test_lands_where_it_jumped_on_a_platform():
	await stage()
	var lift = level.lift(Rect2(-200, 0, 400, 16))
	await spawn()
	lift.velocity = Vector2(200, 0)
	await seconds(0.3)
	var start = feet() - lift.position
	await tap("jump", 80)
	same(heard("landed").size(), 1, "landings")
	near(feet() - lift.position, start, 0.5, "place on the platform")


func test_a_scaled_body_drops_onto_the_tiles_below():
	for changes in Setups.each(Setups.each([{}], "scale", [0.5, 1.0, 2.0]), "x", [0.0, 40.0, 45.0]):
		await stage(changes)
		level.tiles(Rect2(-128, 0, 256, 4), {one_way = true})
		level.tiles(Rect2(-128, 48, 256, 32))
		await spawn(Vector2(changes.x, 0))
		hold("down")
		await tap("jump", 60)
		near(feet(), Vector2(changes.x, 48), 0.3, "on the solid tiles")


func test_slips_past_a_corner():
	for changes in Setups.each([{}], "overlap", [1.0, 3.0, 3.9]):
		await on_floor(changes, {corner_correction = 4.0})
		level.box(Rect2(8 - changes.overlap, -80, 64, 16))
		await ticks(2)
		hold("jump")
		near(await peak(), FULL_JUMP, 0.2, "apex")
		same(heard("hit_ceiling"), [], "bumps")
