extends "../support/questing.gd"
## When a key takes effect, whether it can be passed by, and keys and bridges that move.

const Lifts = preload("../support/lifts.gd")
const BANKS = [Rect2(-96, 0, 160, 32), Rect2(1400, 0, 160, 32)]


func test_a_drop_is_a_soft_lock_only_if_the_key_before_it_can_be_passed_by():
	var cases = [
		["on the floor", Rect2(40, -12, 12, 12), null, true],
		["as tall as the sky", Rect2(40, -600, 12, 600), null, false],
		["in a low corridor", Rect2(40, -12, 12, 12), Rect2(-96, -400, 200, 360), false],
		["under the edge", Rect2(128, 40, 12, 12), null, true],
		["across the shaft", Rect2(120, 60, 40, 8), Rect2(160, -400, 16, 500), false],
	]
	for case in cases:
		await on_grounds(
			[Rect2(-96, 0, 216, 100), Rect2(-96, 200, 600, 32), Rect2(-112, -400, 16, 632)]
		)
		level.area(case[1], {meta = {grants = "key"}})
		if case[2]:
			level.ground(case[2])
		level.box(Rect2(400, -200, 16, 400), {meta = {opens_with = "key"}})
		map.goal = map.get_path_to(marker(Vector2(460, 190), "Goal"))
		check(not map.find_order().is_empty(), "an order, with the key " + case[0])
		same("soft lock" in messages(), case[3], "a soft lock, with the key " + case[0])


func test_a_pit_behind_the_goal_is_a_soft_lock_only_if_the_goal_can_be_passed_by():
	var cases = [
		["a small flag", Rect2(60, -12, 12, 12), true],
		["a line as tall as the sky", Rect2(60, -600, 12, 600), false],
		["a line across the shaft", Rect2(120, 60, 48, 8), false],
	]
	for changes in Setups.each(Setups.each([{}], "case", cases), "has_key", [false, true]):
		var walls = [Rect2(-112, -400, 16, 632), Rect2(168, -400, 16, 632)]
		await on_grounds(walls + [Rect2(-96, 0, 216, 232), Rect2(120, 200, 48, 32)], {}, changes)
		var goal = level.area(setup.case[1])
		map.goal = map.get_path_to(goal)
		if setup.has_key:
			_key(Rect2(-8, -12, 16, 12), "key")
			goal.set_meta("opens_with", "key")
		map.bake()
		same("soft lock" in messages(), setup.case[2], "a soft lock behind " + setup.case[0])
		check(map.can_reach_goal(), "the goal")


func test_a_ride_that_ends_in_a_fall_is_no_soft_lock():
	for has_key in [false, true]:
		await _over_a_gulf()
		level.area(Rect2(900, -300, 16, 300), {meta = {hazard = true}})
		level.get_node("Goal").position = Vector2(-60, -8)
		if has_key:
			_key(Rect2(-8, -12, 16, 12), "key")
			level.get_node("Goal").set_meta("opens_with", "key")
		map.bake()
		same(messages(), "", "with a key: %s" % has_key)


func test_a_walk_through_a_switch_that_raises_a_wall_is_no_proof():
	await on_grounds([Rect2(-96, 0, 400, 32)])
	level.area(Rect2(60, -600, 12, 600), {meta = {grants = "alarm"}})
	level.box(Rect2(160, -200, 16, 200), {meta = {appears_with = "alarm"}})
	map.goal = map.get_path_to(marker(Vector2(260, -8), "Goal"))
	same(map.find_order(), [], "an order")


func test_a_wall_that_a_walk_raises_is_there_at_once():
	await on_grounds([Rect2(-96, 0, 900, 32)])
	_key(Rect2(60, -12, 12, 12), "alarm")
	var wall = level.box(Rect2(160, -200, 16, 200), {meta = {appears_with = "alarm"}})
	_goal(Vector2(760, -8))
	check("take" not in str(map.find_order()), "it took the switch and went on")
	check("soft lock" in messages(), "no soft lock in: " + messages())
	wall.position.x = -80
	same(messages(), "", "with the wall behind it")


func test_jumps_over_a_switch_that_shuts_the_way_just_when_a_real_jump_can():
	var cases = [
		["a small plate", Rect2(60, -8, 12, 8), null, true],
		["a long plate", Rect2(60, -8, 120, 8), null, false],
		["a high lever", Rect2(60, -50, 12, 50), null, false],
		["a plate under a low roof", Rect2(60, -12, 40, 12), Rect2(20, -400, 120, 350), false],
	]
	for case in cases:
		await on_grounds([Rect2(-96, 0, 500, 32)])
		var plate = _key(case[1], "alarm")
		if case[2]:
			level.ground(case[2])
		level.box(Rect2(260, -200, 16, 200), {meta = {appears_with = "alarm"}})
		_goal(Vector2(360, -8))
		same(_jumps_over(case[1]), case[3], "a real jump over " + case[0])
		same(map.can_reach_goal(), case[3], "the goal, past " + case[0])
		same("soft lock" in messages(), case[3], "a soft lock at " + case[0])
		check(plate.name not in str(map.find_order()), "it took " + case[0])


func test_hops_over_a_switch_from_a_lift():
	await _over_a_gulf()
	_key(Rect2(740, -18, 16, 16), "alarm")
	level.box(Rect2(1440, -300, 16, 300), {meta = {appears_with = "alarm"}})
	check(map.can_reach_goal() and "soft lock" in messages(), messages())
	near(map.find_problems()[0].position.x, 748, 150, "where the soft lock is")


func test_a_switch_can_be_passed_first_and_taken_later():
	await on_grounds([Rect2(-96, 0, 500, 32)])
	_key(Rect2(60, -8, 12, 8), "alarm").name = "Plate"
	level.box(Rect2(260, -200, 16, 200), {meta = {appears_with = "alarm"}})
	_key(Rect2(340, -12, 12, 12), "gem").name = "Gem"
	_goal(Vector2(-60, -8))
	level.get_node("Goal").set_meta("opens_with", "gem, alarm")
	var order = map.find_order().map(func(step): return str(step.node).get_file())
	same(order, ["Gem", "Plate", "Goal"], "the order")

	level.get_node("Goal").remove_meta("opens_with")
	level.get_node("Gem").remove_meta("grants")
	level.get_node("Gem").add_to_group("pickups")
	same(messages(), "", "with a plain pickup behind the wall")


func test_what_a_key_changes_meets_the_rest_of_that_flight():
	var pit = [Rect2(-96, 0, 160, 32), Rect2(164, 0, 160, 32)]
	var wide = [Rect2(-96, 0, 160, 32), Rect2(244, 0, 160, 32)]
	var trigger = Rect2(80, -600, 8, 1200)
	var cases = [
		["a wall", pit, trigger, Rect2(130, -600, 16, 1200), false],
		["a wall behind it", pit, trigger, Rect2(20, -600, 16, 500), true],
		["a bridge", wide, Rect2(110, -70, 12, 12), Rect2(64, 0, 180, 8), true],
		["a bridge too high", wide, Rect2(110, -70, 12, 12), Rect2(64, -200, 180, 8), false],
	]
	for case in cases:
		await on_grounds(case[1])
		_key(case[2], "key")
		level.box(case[3], {meta = {appears_with = "key"}})
		_goal(Vector2(300, -8))
		same(map.can_reach_goal(), case[4], "the goal, past " + case[0])
		check("soft lock" not in messages(), "a fall is no soft lock: " + messages())
	await on_grounds(wide)
	_key(Rect2(130, -70, 12, 12), "air_jump")
	_goal(Vector2(300, -8))
	same(messages(), "", "with an air jump over the pit")


func test_gets_off_a_fast_lift_in_the_middle_of_its_way():
	await _over_a_gulf()
	for rect in [Rect2(700, 250, 100, 16), Rect2(684, 100, 16, 166), Rect2(800, 100, 16, 166)]:
		level.ground(rect)
	map.bake()
	check("soft lock" in messages(), "the cup under it: " + messages())

	await _over_a_gulf()
	level.ground(Rect2(720, 44, 56, 16))
	_key(Rect2(740, 28, 12, 12), "key")
	level.box(Rect2(1440, -300, 16, 300), {meta = {opens_with = "key"}})
	check(map.can_reach_goal(), "the key on a ledge under it: " + messages())

	await _over_a_gulf()
	_key(Rect2(740, -76, 16, 16), "alarm")
	level.box(Rect2(1440, -300, 16, 300), {meta = {appears_with = "alarm"}})
	check("soft lock" in messages(), "the switch over it: " + messages())


func test_a_bridge_of_one_use_cannot_be_jumped_off_and_landed_on_again():
	for ground in ["box", "tiles", "polygon"]:
		await on_grounds([], {}, {ground = ground})
		[Rect2(-96, 0, 160, 32), Rect2(704, 0, 160, 32)].map(func(rect): level.box(rect))
		await stop_at(Vector2.ZERO)
		level.ground(Rect2(64, 0, 640, 16)).set_meta("one_use", true)
		_goal(Vector2(800, -8))
		check("cross" in str(map.find_order()), "over a bare bridge: " + messages())
		var spikes = level.area(Rect2(380, -8, 16, 8), {meta = {hazard = true}})
		check(not map.can_reach_goal(), "it hops over spikes in the middle")
		spikes.position.x = 690
		check(map.can_reach_goal(), "over spikes at its end: " + messages())
		spikes.free()
		_key(Rect2(760, -12, 12, 12), "key")
		level.get_node("Goal").position = Vector2(-60, -8)
		level.get_node("Goal").set_meta("opens_with", "key")
		check("needed twice" in messages(), "for a trip there and back: " + messages())

	(await _over_a_gulf()).set_meta("one_use", true)
	_key(Rect2(740, -76, 16, 16), "key")
	level.get_node("Goal").set_meta("opens_with", "key")
	check(not map.can_reach_goal(), "it jumps for a key from a lift of one use")


func test_a_bridge_of_one_use_can_be_jumped_onto_from_below_and_may_slope():
	await on_grounds([Rect2(-96, 0, 200, 32)])
	level.box(Rect2(0, -40, 64, 8), {one_way = true, meta = {one_use = true}})
	_goal(Vector2(32, -110))
	check(map.can_reach_goal(), "through a one-way bridge: " + messages())

	await on_grounds([Rect2(-96, 0, 160, 32), Rect2(704, -200, 160, 32)])
	var corners = [Vector2(64, 0), Vector2(704, -200), Vector2(704, -184), Vector2(64, 16)]
	level.polygon(corners, {meta = {one_use = true}})
	_goal(Vector2(800, -208))
	check("cross" in str(map.find_order()), "up a slope: " + messages())
	level.area(Rect2(200, -56, 16, 16), {meta = {hazard = true}})
	check(not map.can_reach_goal(), "it hops over spikes low on the slope")


func test_a_lift_of_one_use_lasts_for_the_ride():
	(await _over_a_gulf()).set_meta("one_use", true)
	check(map.can_reach_goal() and "twice" not in messages(), messages())
	_key(Rect2(1480, -12, 12, 12), "key")
	level.get_node("Goal").position = Vector2(-60, -8)
	level.get_node("Goal").set_meta("opens_with", "key")
	check("needed twice" in messages(), "for a trip there and back: " + messages())


func test_a_key_that_an_animation_moves_can_be_waited_for():
	for mark in ["opens_with", "appears_with"]:
		await on_grounds([Rect2(-96, 0, 400, 32)])
		var key = _key(Rect2(60, -250, 12, 12), "key")
		var player = Lifts.player_of(
			".:position", [key.position, key.position + Vector2(0, 230)], 4.0
		)
		player.autoplay = "move"
		key.add_child(player)
		level.box(Rect2(160, -400, 16, 400), {meta = {mark: "key"}})
		_goal(Vector2(260, -8))
		await ticks(2)
		check(map.can_reach_goal(), "%s: %s" % [mark, messages()])
		same("soft lock" in messages(), mark == "appears_with", "a soft lock with " + mark)


func test_a_switch_that_covers_a_lift_cannot_be_let_by():
	var lift = await _over_a_gulf()
	_key(Rect2(66, -30, 64, 30), "alarm").reparent(lift)
	level.box(Rect2(1440, -300, 16, 300), {meta = {appears_with = "alarm"}})
	same(map.find_order(), [], "an order")


func test_a_ledge_just_too_high_is_named_although_its_ability_would_reach_it():
	await on_grounds([Rect2(-96, 0, 400, 32), Rect2(-96, -56, 48, 56), Rect2(160, -80, 16, 80)])
	_key(Rect2(-90, -130, 12, 12), "air_jump")
	_goal(Vector2(260, -8))
	check("own door" in messages() and "too high" in messages(), messages())


## Whether the hero gets past `rect` without a touch, by a jump on any tick of a run to the right.
func _jumps_over(rect):
	var start = hero.snapshot
	var is_past = false
	hero.input_source = RustPlatformer.INPUT_MANUAL
	for press in 40:
		var is_clear = true
		for tick in 80:
			hero.input_move = Vector2.RIGHT
			hero.input_jump = tick >= press
			hero.step(1.0 / setup.rate)
			var body = Rect2(hero.position - setup.size / 2, setup.size)
			is_clear = is_clear and not body.intersects(rect)
		is_past = is_past or (is_clear and hero.position.x > rect.end.x)
		hero.snapshot = start
	hero.input_move = Vector2.ZERO
	hero.input_jump = false
	return is_past


func _over_a_gulf():
	await on_grounds(BANKS)
	_goal(Vector2(1500, -8))
	return Lifts.add(level, "eased", Rect2(66, 0, 64, 8), Vector2(1268, 0), 12.0)


func _key(rect, title):
	return level.area(rect, {meta = {grants = title}})


func _goal(place):
	map.goal = map.get_path_to(marker(place, "Goal"))
