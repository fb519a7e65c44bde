extends "../support/mapping.gd"
## The level map among things that move in a loop. Each way that it finds is taken by a navigator.

const Lifts = preload("../support/lifts.gd")
const BANKS = [Rect2(-96, 0, 160, 32), Rect2(464, 0, 160, 32)]
const FAR_BANK = Vector2(560, 0)
const FERRY = Rect2(80, 0, 64, 8)
const CROSSING = Vector2(304, 0)


func test_rides_each_kind_of_lift_over_a_gap():
	for kind in ["even", "eased", "path", "animated"]:
		for options in [{}, {one_way = true}]:
			await on_grounds(BANKS, {}, {kind = kind, options = options})
			Lifts.add(level, kind, FERRY, CROSSING, 5.0, options)
			await _check_trip(FAR_BANK)
			same(map.get_left_out(), [], "left out")


func test_rides_a_platform_on_an_animation_however_that_is_built():
	var builds = Setups.each([{}], "build", ["position", "parent", "path", "rotation"])
	for changes in Setups.each(builds, "is_idle", [false, true]):
		await on_grounds(BANKS, {}, changes)
		_animate(setup.build, setup.is_idle)
		await _check_trip(FAR_BANK)


func test_rides_up_and_gets_off_at_the_top():
	for changes in [{}, {shape = "capsule", ground = "tiles"}, {rate = 30}, {angle = 90.0}]:
		await on_grounds([BANKS[0], Rect2(160, -256, 128, 32)], {}, changes)
		Lifts.add(level, "eased", FERRY, Vector2(0, -256), 6.0)
		await _check_trip(Vector2(240, -256))
		await _check_trip(Vector2(-40, 0), feet())


func test_changes_lifts_only_where_their_phases_allow_it():
	for phase in [0.5, 0.0]:
		await on_grounds([BANKS[0], Rect2(800, 0, 160, 32)], {}, {phase = phase})
		Lifts.add(level, "eased", FERRY, Vector2(280, 0), 4.0)
		Lifts.add(level, "eased", Rect2(440, 0, 64, 8), Vector2(280, 0), 4.0).phase = phase
		if phase == 0.5:
			await _check_trip(Vector2(880, 0))
		else:
			map.bake()
			check(not reaches(Vector2(880, 0)), "two that keep their distance")


func test_a_phase_that_a_script_sets_counts():
	await on_grounds([BANKS[0], Rect2(800, 0, 160, 32)])
	Lifts.add(level, "eased", FERRY, Vector2(280, 0), 4.0)
	Lifts.add(level, "eased", Rect2(440, 0, 64, 8), Vector2(280, 0), 4.0).time = 2.0
	await _check_trip(Vector2(880, 0))
	check(not map.is_stale(), "the map holds while they run")


func test_gets_off_a_lift_before_it_starts_over():
	await on_grounds([BANKS[0], Rect2(160, -256, 128, 32)])
	var properties = {comes_back = false}
	Lifts.add(level, "even", Rect2(80, 64, 64, 8), Vector2(0, -400), 5.0, {properties = properties})
	await _check_trip(Vector2(240, -256))


func test_times_its_way_past_hazards_and_crushers():
	var threats = {
		"saw": [Rect2(200, -24, 24, 24), Vector2(120, 0), true],
		"flame": [Rect2(200, -400, 48, 300), Vector2(0, 100), true],
		"crusher": [Rect2(200, -400, 64, 320), Vector2(0, 80), false],
	}
	for title in threats:
		await on_grounds([Rect2(-96, 0, 720, 32)], {zones_enabled = true}, {threat = title})
		_threaten(threats[title][0], threats[title][1], threats[title][2])
		await _check_trip(FAR_BANK)


func test_finds_no_way_past_what_never_opens_one():
	for is_hazard in [true, false]:
		await on_grounds([Rect2(-96, 0, 720, 32)], {}, {is_hazard = is_hazard})
		_threaten(Rect2(200, -400, 48, 400), Vector2(100, 0), is_hazard)
		map.bake()
		check(not reaches(FAR_BANK), "past it")


func test_hops_over_a_hazard_on_the_way_of_its_lift():
	for case in [[8, 1, true], [16, 2, true], [100, 1, false]]:
		await on_grounds([BANKS[0], Rect2(1064, 0, 160, 32)], {zones_enabled = true}, {case = case})
		Lifts.add(level, "even", FERRY, Vector2(904, 0), 12.0)
		for index in case[1]:
			level.area(Rect2(450 + 300 * index, -case[0], 8, case[0]), {meta = {hazard = true}})
		if case[2]:
			await _check_trip(Vector2(1150, 0))
		else:
			map.bake()
			check(not reaches(Vector2(1150, 0)), "past one that is higher than a jump")


func test_ducks_under_a_hazard_on_the_way_of_its_lift():
	for gap in [24, 12]:
		var properties = {zones_enabled = true, crouch_enabled = true, crouch_height = 16.0}
		await on_grounds([BANKS[0], Rect2(1064, 0, 160, 32)], properties, {gap = gap})
		Lifts.add(level, "even", FERRY, Vector2(904, 0), 12.0)
		level.area(Rect2(450, -400, 64, 400 - gap), {meta = {hazard = true}})
		if gap > 16:
			await _check_trip(Vector2(1150, 0))
		else:
			map.bake()
			check(not reaches(Vector2(1150, 0)), "under one that is lower than a crouch")


func test_runs_and_jumps_from_one_moving_or_blinking_platform_to_the_next():
	for is_lift in [true, false]:
		await on_grounds([BANKS[0], Rect2(400, 0, 240, 32)], {}, {is_lift = is_lift})
		for x in [110, 264]:
			if is_lift:
				Lifts.add(level, "eased", Rect2(x, 0, 64, 8), Vector2(4, 0), 3.0)
			else:
				var platform = level.box(Rect2(x, 0, 64, 8))
				var player = _blink(platform, "Shape:disabled", [true, false], false)
				player.get_animation("move").track_set_key_time(0, 1, 2.8)
		await _check_trip(FAR_BANK)


func test_runs_through_a_row_of_beams_with_no_room_to_wait_between():
	await on_grounds([Rect2(-96, 0, 720, 32)])
	for index in 4:
		var beam = level.area(Rect2(160 + 48 * index, -400, 48, 400), {meta = {hazard = true}})
		var player = _blink(beam, "Shape:disabled", [false, true], false)
		player.advance(0.2 * (4 - index))
		hero.after_move.connect(func(_delta): check(not beam.overlaps_body(hero), "it is hit"))
	await _check_trip(FAR_BANK)


func test_a_hazard_that_blinks_on_a_lift_counts_as_on_and_is_named():
	await on_grounds(BANKS)
	var lift = Lifts.add(level, "even", FERRY, CROSSING, 5.0)
	var beam = level.area(Rect2(72, -200, 80, 200), {meta = {hazard = true}})
	beam.reparent(lift)
	_blink(beam, "Shape:disabled", [false, true], false)
	await ticks(3)
	map.bake()
	check(not reaches(FAR_BANK), "it rides through the beam")
	same(map.get_left_out(), [beam], "what is named")


## The beam is off for 1.2 s of each loop, which is time enough to run 240 px.
func test_times_its_way_through_a_hazard_whose_shape_is_animated():
	var tracks = {
		"Shape:disabled": [false, true],
		".:monitoring": [true, false],
		"Shape:position": [Vector2.ZERO, Vector2(0, -2000)]
	}
	var builds = Setups.each(Setups.each([{}], "track", tracks.keys()), "width", [40, 300])
	for changes in Setups.each(builds, "goes_back", [false, true]):
		await on_grounds([Rect2(-96, 0, 720, 32)], {}, changes)
		var beam = level.area(Rect2(160, -400, setup.width, 400), {meta = {hazard = true}})
		_blink(beam, setup.track, tracks[setup.track], setup.goes_back)
		var hurts = func(): return beam.monitoring and beam.overlaps_body(hero)
		hero.after_move.connect(func(_delta): check(not hurts.call(), "it ran into the beam"))
		if setup.width == 40:
			await _check_trip(FAR_BANK)
		else:
			await ticks(3)
			map.bake()
			check(not reaches(FAR_BANK), "through a beam that is too wide")
		await seconds(1.0)
		check(not map.is_stale() and map.get_left_out().is_empty(), "it is foreseen")


func test_crosses_a_platform_that_blinks():
	for width in [48, 24]:
		await on_grounds([BANKS[0], Rect2(216 + width, 0, 400, 32)], {}, {width = width})
		var platform = level.box(Rect2(140, 0, width, 8))
		_blink(platform, "Shape:disabled", [true, false], false)
		await _check_trip(FAR_BANK)
		platform.free()
		check(not reaches(FAR_BANK), "without it")
	await on_grounds([BANKS[0], Rect2(528, 0, 96, 32)])
	_blink(level.box(Rect2(64, 0, 464, 8)), "Shape:disabled", [true, false], false)
	await ticks(3)
	map.bake()
	check(not reaches(FAR_BANK), "over a bridge that is gone before a run gets across")


func test_names_what_an_animation_changes_in_a_way_that_it_cannot_follow():
	var cases = [
		["Shape:shape:size", [Vector2(8, 8), Vector2(64, 64)], true],
		[".:collision_layer", [1, 0], false],
		["Shape:position", [Vector2.ZERO, Vector2(64, 0)], false],
		[".:position", [Vector2(200, -20), Vector2(200, -80)], true],
	]
	for case in cases:
		await on_grounds(BANKS)
		var thing = level.area(FERRY, {meta = {hazard = true}}) if case[2] else level.box(FERRY)
		var player = _blink(thing, case[0], case[1], false)
		if case[0] == ".:position":
			player.get_animation("move").loop_mode = Animation.LOOP_NONE
		same(map.get_left_out(), [thing], "what is left out, with " + case[0])
	await on_grounds(BANKS)
	var bridge = level.tiles(Rect2(64, 0, 400, 16))
	var player = Lifts.player_of(".:collision_enabled", [true, false], 4.0)
	bridge.add_child(player)
	player.play("move")
	map.bake()
	check(not reaches(FAR_BANK) and map.get_left_out() == [bridge], "tiles that blink")


func test_slack_counts_the_timing():
	var slacks = []
	for period in [3.0, 0.8]:
		await on_grounds([Rect2(-96, 0, 720, 32)])
		_threaten(Rect2(200, -400, 40, 400), Vector2(0, -64), true).period = period
		map.bake()
		slacks.append(map.get_route(hero.global_position, standing(FAR_BANK))[0].slack_ms)
	check(slacks[0] == 200 and slacks[1] < 200, str(slacks))


func test_touches_a_pickup_from_a_lift_and_can_start_on_one():
	await on_grounds([BANKS[1]])
	Lifts.add(
		level, "eased", Rect2(-32, 0, 64, 8), Vector2(416, 0), 6.0, {properties = {speed_scale = 1}}
	)
	await stop_at(Vector2(0, -2))
	for place in [Vector2(200, -16), Vector2(260, -66)]:
		marker(place, "Coin").add_to_group("pickups")
	map.goal = map.get_path_to(marker(FAR_BANK + Vector2(0, -8), "Goal"))
	map.bake()
	same(map.find_problems(), [], "problems")
	check(map.can_reach_goal(), "the quick answer")


func test_a_ride_with_no_way_off_is_a_soft_lock():
	await on_grounds([BANKS[0]])
	Lifts.add(level, "eased", Rect2(60, 200, 96, 8), Vector2(60, 0), 3.0)
	map.goal = map.get_path_to(marker(Vector2(-60, -8), "Goal"))
	map.bake()
	check("soft lock" in str(map.find_problems()), str(map.find_problems()))


func test_notices_a_changed_lift_and_keeps_a_ride_when_saved():
	await on_grounds(BANKS)
	var lift = Lifts.add(level, "even", FERRY, CROSSING, 5.0)
	map.bake()
	var copy = RustPlatformerLevelMapData.new()
	copy.bytes = map.data.bytes
	map.data = copy
	await seconds(1.3)
	check(not map.is_stale() and reaches(FAR_BANK), "as saved")
	lift.end.x = 100
	check(map.is_stale() and not reaches(FAR_BANK), "with a short track")


func _check_trip(to, from = Vector2.ZERO):
	await ticks(3)
	map.bake()
	if not check(reaches(to, from), "it finds a way to %s" % to):
		return
	events.clear()
	var navigator = navigator_for(hero)
	navigator.target_position = standing(to)
	await until(func(): return not navigator.is_navigating(), "the end of the trip", 30.0)
	near(feet(), to, 1.0, "where it stands")
	same(heard("touched_hazard") + heard("crushed"), [], "harm")
	navigator.queue_free()


func _threaten(rect, end, is_hazard):
	if not is_hazard:
		return Lifts.add(level, "eased", rect, end, 3.0)
	var lift = Lifts.make("even", end, 3.0)
	level.add_child(lift)
	level.area(rect, {meta = {hazard = true}}).reparent(lift)
	return lift


## Gives a property its second value for 1.2 s of each loop.
func _blink(object, path, values, goes_back):
	object.get_child(0).name = "Shape"
	var player = Lifts.player_of(path, [values[1], values[0]], 6.0)
	var animation = player.get_animation("move")
	animation.value_track_set_update_mode(0, Animation.UPDATE_DISCRETE)
	animation.track_set_key_time(0, 1, 1.2)
	animation.loop_mode = Animation.LOOP_PINGPONG if goes_back else Animation.LOOP_LINEAR
	object.add_child(player)
	player.play("move")
	return player


func _animate(build, is_idle):
	var body = level.box(FERRY, {}, AnimatableBody2D.new())
	var values = [body.position, body.position + CROSSING]
	var driven = body
	var property = "position"
	if build == "parent":
		driven = Node2D.new()
		level.add_child(driven)
		body.reparent(driven)
		values = [Vector2.ZERO, CROSSING]
	elif build != "position":
		var remote = RemoteTransform2D.new()
		remote.update_rotation = false
		driven = _path_follower(values) if build == "path" else Node2D.new()
		driven.add_child(remote)
		property = "progress_ratio" if build == "path" else "rotation"
		values = [0.0, 1.0] if build == "path" else [0.4, -0.4]
		if build == "rotation":
			driven.position = Vector2(264, -355)
			remote.position.y = 390
			level.add_child(driven)
		remote.remote_path = remote.get_path_to(body)
	var player = Lifts.player_of(".:" + property, values, 5.0)
	player.callback_mode_process = int(is_idle)
	driven.add_child(player)
	player.play("move")


func _path_follower(points):
	var path = Path2D.new()
	path.curve = Curve2D.new()
	points.map(func(point): path.curve.add_point(point))
	var follower = PathFollow2D.new()
	follower.loop = false
	path.add_child(follower)
	level.add_child(path)
	return follower
