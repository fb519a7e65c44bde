extends "../support/case.gd"

const ZONES = {zones_enabled = true}
const KINDS = [
	{}, {ground = "tiles"}, {angle = 90.0, ground = "tiles"}, {rate = 30, drive = "rewinds"}
]


func test_is_in_a_zone_by_its_name():
	for changes in KINDS:
		await on_floor(changes)
		level.zone(Rect2(32, -64, 64, 64), {water = true})
		for x in [[23, false], [25, true], [103, true], [105, false]]:
			await stop_at(Vector2(x[0], 0))
			same([hero.is_in_zone("water"), hero.is_in_zone("lava")], [x[1], false], "at %d" % x[0])


func test_wind_adds_to_the_motion_only_while_zones_are_on():
	for changes in Setups.each(KINDS, "on", [true, false]):
		await on_floor(changes, {zones_enabled = changes.on})
		level.zone(Rect2(-320, -64, 640, 64), {wind = Vector2(-90, 0).rotated(level.rotation)})
		await ticks(3)
		var start = feet().x
		await seconds(1.0)
		near(feet().x - start, -90 if changes.on else 0, 0.1, "blown")
		same(events, [], "signals")


func test_runs_away_from_a_wall_that_the_wind_blows_it_against():
	await on_floor({}, ZONES)
	level.box(Rect2(-40, -64, 16, 64))
	level.zone(Rect2(-320, -64, 640, 64), {wind = Vector2(-200, 0)})
	await seconds(0.5)
	await tap("right", 60)
	check(feet().x > 50, "got to %s" % feet().x)


func test_a_spring_needs_no_script():
	for changes in KINDS:
		await on_floor(changes, ZONES)
		level.zone(Rect2(32, -16, 16, 16), {launch_height = 150.0})
		hold("right")
		near(await peak(1.0), 150, 0.2, "height")
		same(heard("launched").size(), 1, "launches")


func test_a_hazard_is_reported_once_for_each_touch():
	for changes in KINDS:
		await on_floor(changes, ZONES)
		var source = level.zone(Rect2(32, -32, 32, 32), {hazard = true})
		await tap("right", setup.rate)
		await tap("left", 2 * setup.rate)
		same(
			heard("touched_hazard"),
			[["touched_hazard", source], ["touched_hazard", source]],
			"touches"
		)


func test_a_solid_tile_is_a_hazard_by_touch():
	await on_floor({}, ZONES)
	level.tiles(Rect2(32, -32, 16, 32), {meta = {hazard = true}})
	await tap("right", 30)
	same(heard("touched_hazard").size(), 1, "touches")


func test_finds_tiles_that_were_just_painted_or_carried_here():
	for changes in Setups.each([{ground = "tiles"}, KINDS[2]], "drive", ["frames", "steps"]):
		await on_floor(changes, ZONES)
		var layer = level.zone(Rect2(4096, -32, 16, 32), {hazard = true}).duplicate()
		layer.collision_enabled = false
		level.add_child(layer)
		await ticks(3)
		layer.position.x = -4096
		await ticked
		same(heard("touched_hazard").size(), 1, "touches of a layer that was moved")
		layer.free()
		await ticks(3)
		level.zone(Rect2(0, -32, 16, 32), {hazard = true})
		await ticked
		same(heard("touched_hazard").size(), 2, "touches of a new tile")


func test_a_bad_value_is_one_message():
	await on_floor({}, ZONES)
	expect_message("wind is strong")
	level.zone(Rect2(-32, -32, 64, 32), {wind = "strong"})
	await ticks(10)
	same(feet().x, 0.0, "place")


func test_a_slick_wall_gives_no_slide_jump_or_grab():
	for changes in Setups.each(KINDS, "slick", [true, false]):
		await on_floor(changes, Setups.EVERY_MOVE.merged({max_air_jumps = 0}, true))
		level.ground(Rect2(16, -320, 32, 320), {meta = {slick = changes.slick}})
		for height_of_feet in [-305, -200]:
			await stop_at(Vector2(7.9, height_of_feet))
			hold("right")
			await seconds(0.25)
			same(hero.move_state == hero.STATE_FALL, changes.slick, "falls past")
		await tap("jump", 2)
		same(heard("jumped").is_empty(), changes.slick, "no jump")
