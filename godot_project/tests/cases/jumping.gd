extends "../support/case.gd"


func test_the_apex_is_the_same_everywhere():
	for changes in Setups.ALL + [{time_scale = 0.1}, {time_scale = 4.0}]:
		await on_floor(changes)
		Engine.time_scale = changes.get("time_scale", 1.0)
		await ticks(2)
		hold("jump")
		near(await peak(1.0 / Engine.time_scale), FULL_JUMP, 0.1, "apex")
		same([heard("jumped").size(), heard("landed").size()], [1, 1], "jumps and landings")


func test_the_classic_apex_with_exact_arcs_off():
	await on_floor({}, {exact_arcs = false})
	hold("jump")
	near(await peak(), 85.0, 0.1, "apex")


func test_jump_height_gets_onto_that_ledge_and_no_higher():
	var setups = Setups.each(Setups.RATES, "ledge", [48, 50])
	setups = Setups.each(setups, "run_up", [0, 9, 31, 60])
	for changes in Setups.each(setups, "moves", [false, true]):
		await stage(changes)
		level.box(FLOOR)
		level.box(Rect2(8.1 + changes.run_up, -changes.ledge, 900, changes.ledge))
		var forgiveness = {
			apex_gravity_multiplier = 0.4, step_height = 6.0, corner_correction = 4.0
		}
		await spawn(Vector2.ZERO, forgiveness if changes.moves else {})
		hero.jump_height = 48
		hold("right")
		hold("jump")
		await seconds(1.2)
		near(feet().y, -48 if changes.ledge == 48 else 0, 0.2, "where it stands")


func test_linked_jump_properties():
	await on_floor({}, {jump_velocity = 400.0})
	near(hero.jump_height, FULL_JUMP, 0.001, "default height")
	near(hero.time_to_apex, 400.0 / 980.0, 0.0001, "default time")
	hero.jump_height = 100
	hero.time_to_apex = 0.3
	near(hero.jump_height, 100, 0.01, "height after setting the time")
	hold("jump")
	await seconds(0.3)
	near(feet().y, -100, 0.15, "height at the apex")
	near(speed().y, 0, 0.1, "speed at the apex")


func test_coyote_time_lasts_as_set_to_the_tick():
	for changes in Setups.each(Setups.each(Setups.RATES, "time", [0.0, 0.1, 0.2]), "over", [0, 1]):
		var late = roundi(changes.time * changes.rate) + changes.over
		if late == 0:
			continue
		await stage(changes)
		level.box(Rect2(-100, 0, 110, 32))
		await spawn(Vector2.ZERO, {coyote_time = changes.time})
		hold("right")
		await until(func(): return not hero.is_on_floor(), "running off")
		await ticks(late - 1)
		await tap("jump")
		await seconds(0.5)
		same(heard("jumped"), [] if changes.over else [["jumped", hero.JUMP_COYOTE]], "jumps")
		same(heard("jump_missed").size(), changes.over, "missed presses")
		if changes.over:
			same(heard("jump_missed")[0][1], hero.MISSED_TOO_LATE, "reason")
			near(heard("jump_missed")[0][2], 1.0 / changes.rate, 0.0005, "lateness")


func test_the_buffer_lasts_as_set_to_the_tick():
	for changes in Setups.each(Setups.each(Setups.RATES, "time", [0.0, 0.1, 0.2]), "over", [0, 1]):
		await on_floor(changes, {jump_buffer_time = changes.time})
		var fall = await _ticks_to_land()
		hero.teleport(hero.position + Vector2(0, -150))
		await ticks(fall - roundi(changes.time * changes.rate) - changes.over)
		await tap("jump")
		await seconds(0.5)
		same(heard("jumped").size(), 1 - changes.over, "jumps")
		if changes.over:
			same(heard("jump_missed")[0][1], hero.MISSED_TOO_EARLY, "reason")
			near(heard("jump_missed")[0][2], 1.0 / changes.rate, 0.0005, "earliness")


func test_jumps_with_both_assists_off():
	await on_floor({}, {coyote_time = 0.0, jump_buffer_time = 0.0})
	hold("jump")
	near(await peak(), FULL_JUMP, 0.1, "apex")


func test_a_tap_that_ends_in_the_buffer_is_a_short_hop():
	for changes in Setups.RATES:
		await on_floor(changes)
		var fall = await _ticks_to_land()
		hero.teleport(hero.position + Vector2(0, -150))
		await ticks(fall - 3)
		await tap("jump", 2)
		await ticked
		near(await peak(), FULL_JUMP / 4, 0.2, "hop")


func test_mashing_cuts_once():
	for changes in Setups.RATES:
		await on_floor(changes)
		var base = feet().y
		hold("jump")
		await seconds(0.1)
		for i in 2:
			release("jump")
			await ticked
			await tap("jump")
		near(await peak(0.5, base), 35.1 + 151.0 * 151.0 / 1960.0, 0.25, "height")


func test_jump_cut_of_one_makes_every_jump_full():
	await on_floor({}, {jump_cut = 1.0})
	hero.press_jump()
	near(await peak(), FULL_JUMP, 0.1, "apex")


func test_falls_no_faster_than_the_top_speed():
	for changes in Setups.RATES:
		await stage(changes)
		await spawn(Vector2.ZERO, {gravity_scale = 2.0})
		near(speed().y, 3 * 2940.0 / changes.rate, 0.1, "gravity from the first tick")
		await seconds(1.0)
		near(speed().y, 1000.0, 0.01, "top speed")


func test_a_sloped_ceiling_stops_the_jump():
	for changes in Setups.ALL:
		await stage(changes)
		level.ground(FLOOR)
		var y = -height - half_width - 30
		level.polygon([Vector2(-25, y + 25), Vector2(-25, y - 90), Vector2(90, y - 90)])
		await spawn()
		hold("jump")
		await seconds(1.0)
		near(feet().x, 0.0, 0.2, "sideways shove")
		same(heard("hit_ceiling").size(), 1, "ceiling hits")


func _ticks_to_land():
	hero.teleport(hero.position + Vector2(0, -150))
	var count = 0
	while not hero.is_on_floor() and count < 1000:
		await ticked
		count += 1
	return count
