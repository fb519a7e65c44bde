extends "../support/mapping.gd"

const Trial = preload("res://bench/trial.gd")
const STAIRS = [Rect2(-64, 0, 128, 32), Rect2(128, -32, 64, 32), Rect2(256, -64, 64, 32)]
const TOP = Vector2(288, -64)


func test_arrives_on_generated_levels_with_bodies_of_every_size():
	for level_seed in [0, 2, 3, 4, 5, 7, 8, 12, 17, 21]:
		var trial = Trial.new(level_seed, 20 if level_seed % 5 == 1 else 60)
		add_child(trial)
		await ticks(2)
		trial.map.bake()
		same(trial.make_trips(10), [], "trips with seed %d" % level_seed)
		trial.free()


func test_bakes_its_map_and_arrives_however_the_body_is_driven():
	for changes in Setups.DRIVES.slice(0, 2) + [{drive = "rewinds"}, {rate = 30}, {angle = 90.0}]:
		await on_grounds(STAIRS, {can_sleep = true}, changes)
		var navigator = navigator_for(hero)
		navigator.target_position = standing(TOP)
		await until(func(): return not navigator.is_navigating(), "the end of the trip", 20.0)
		near(feet(), TOP, 0.5, "where it stands")
		await ticks(30)
		same([heard("target_reached").size(), hero.input_move], [1, Vector2.ZERO], "afterwards")


func test_a_target_that_is_set_on_every_frame_does_not_hold_it_up():
	await on_grounds(STAIRS)
	map.bake()
	var navigator = navigator_for(hero)
	var is_there = func():
		navigator.target_position = standing(TOP)
		return heard("target_reached").size() > 0
	await until(is_there, "arriving", 8.0)
	for tick in 60:
		is_there.call()
		await ticked
	same(heard("target_reached").size(), 1, "signals while it goes on being set")
	await seconds(0.2)
	is_there.call()
	await ticks(2)
	same(heard("target_reached").size(), 2, "signals after it is sent there afresh")


func test_says_once_when_there_is_no_way():
	await on_grounds(STAIRS + [Rect2(-64, -200, 64, 16)])
	map.bake()
	navigator_for(hero).target_position = standing(Vector2(-32, -200))
	await seconds(1.0)
	same(events, [["target_unreachable"]], "signals")


func test_plans_again_when_knocked_off_or_put_elsewhere():
	for upset in 3:
		await on_grounds(STAIRS + [Rect2(-200, 16, 800, 32)])
		map.bake()
		navigator_for(hero).target_position = standing(TOP)
		await until(
			func(): return feet().x > 150 and hero.is_on_floor() == (upset == 2), "under way"
		)
		if upset == 0:
			hero.launch(Vector2(-400, -150), 0.3)
		else:
			hero.teleport(standing(Vector2(-150, 16)))
		await until(func(): return heard("target_reached").size() > 0, "arriving", 12.0)
		near(feet(), TOP, 0.5, "where it stands")


func test_prefers_a_detour_to_a_tight_jump():
	await on_grounds([Rect2(-128, 0, 192, 32), Rect2(204, 0, 96, 32)])
	map.bake()
	var target = standing(Vector2(250, 0))
	same(map.get_route(hero.global_position, target).size(), 1, "jumps with no other way")
	level.box(Rect2(110, -20, 40, 8))
	map.bake()
	var slacks = map.get_route(hero.global_position, target).map(func(leg): return leg.slack_ms)
	same(slacks, [200.0, 200.0], "slack")


func test_many_share_a_map_and_follow_a_node():
	await on_grounds(STAIRS)
	map.bake()
	var prey = marker(standing(TOP), "Prey")
	var pack = [hero]
	for index in 5:
		var body = RustPlatformer.new()
		JUMP_48.keys().map(func(key): body.set(key, JUMP_48[key]))
		pack.append(level.place(body, Vector2(index * 10 - 40, -30)))
	for body in pack:
		body.collision_layer = 2
		var navigator = navigator_for(body)
		navigator.target_node = navigator.get_path_to(prey)
	var is_by_prey = func(body): return body.position.distance_to(prey.position) < 1.0
	await until(func(): return pack.all(is_by_prey), "all at the top", 10.0)
	for tick in 120:
		prey.position = standing(Vector2(40 - tick / 2.0, 0))
		await ticked
	await until(func(): return pack.all(is_by_prey), "all back down", 10.0)
	events.clear()
	prey.free()
	await seconds(1.0)
	same(heard("target_unreachable").size(), pack.size(), "told that it has gone")


func test_hands_a_link_to_the_game():
	await on_grounds([STAIRS[0], Rect2(500, -300, 128, 32)])
	var portal = link(Vector2(40, 0), Vector2(520, -300))
	map.bake()
	var navigator = navigator_for(hero)
	navigator.link_reached.connect(
		func(reached): hero.teleport(standing(reached.position + reached.end))
	)
	navigator.link_reached.connect(func(reached): events.append(["link", reached]))
	navigator.target_position = standing(Vector2(600, -300))
	await until(func(): return heard("target_reached").size() > 0, "arriving")
	same(heard("link"), [["link", portal]], "links")


func test_steers_across_from_a_scripted_spring():
	await on_grounds([Rect2(-64, 0, 192, 32), Rect2(160, -128, 128, 32)])
	var spring = level.area(Rect2(72, -8, 32, 8))
	hero.collision_layer = 2
	spring.collision_mask = 2
	spring.body_entered.connect(hero.launch_to_height.bind(200.0).unbind(1))
	link(Vector2(88, 0), Vector2(200, -128)).steers_across = true
	map.bake()
	navigator_for(hero).target_position = standing(Vector2(240, -128))
	await until(func(): return heard("target_reached").size() > 0, "arriving")
	same(heard("launched").size(), 1, "bounces")


func test_gets_off_a_lift_or_a_crate_that_the_map_leaves_out():
	for is_over_pit in [true, false]:
		await on_grounds([Rect2(-64, 0, 128, 32)])
		var lift = level.lift(Rect2(200, 0, 48, 8) if is_over_pit else Rect2(20, -32, 32, 32))
		map.bake()
		await stop_at(lift.position - Vector2(0, 17))
		lift.course = func(_time): return Vector2(-60 * int(lift.position.x > 88), 0)
		navigator_for(hero).target_position = standing(Vector2(-40, 0))
		await until(func(): return heard("target_reached").size() > 0, "arriving", 8.0)
		same(heard("target_unreachable"), [], "giving up")


func test_a_handler_may_free_it():
	await on_grounds(STAIRS)
	map.bake()
	var navigator = navigator_for(hero)
	navigator.target_reached.connect(navigator.queue_free)
	navigator.target_position = standing(Vector2(40, 0))
	await seconds(1.0)
	check(not is_instance_valid(navigator) and hero.input_move == Vector2.ZERO, "gone, at rest")


func test_mistakes_get_one_message_each():
	await on_grounds(STAIRS)
	expect_message("direct child of a RustPlatformer")
	level.add_child(RustPlatformerNavigator.new())
	var lost = RustPlatformerNavigator.new()
	hero.add_child(lost)
	expect_message("no map to follow")
	lost.target_position = Vector2(40, 0)
	await ticks(30)
	expect_message("is not finite")
	lost.target_position = Vector2.INF
	map.bake()
	var other = level.place(RustPlatformer.new(), Vector2(-40, -1))
	expect_message("differs in shape, tuning or moves")
	navigator_for(other).target_position = standing(Vector2(-50, 0))
	await ticks(30)
	check(not lost.is_navigating(), "it gave up")
