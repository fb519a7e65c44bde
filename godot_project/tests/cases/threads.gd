extends "../support/case.gd"


func test_goes_on_from_the_main_thread_after_one_warning():
	for changes in Setups.each([{}], "group_on", ["hero", "parent"]):
		await on_floor(changes)
		expect_message("sub-thread process group")
		var group = Node2D.new() if changes.group_on == "parent" else hero
		group.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
		if group != hero:
			level.add_child(group)
			hero.reparent(group)
		await ticks(3)
		hold("jump")
		near(await peak(), FULL_JUMP, 0.15, "height")


func test_a_scene_is_loaded_and_instantiated_on_a_worker_thread():
	await stage()
	level.box(FLOOR)
	for path in ["res://tests/promises/every_property.tscn", "res://demo/actors/character.tscn"]:
		var scene = load_on_thread(path)
		var thread = Thread.new()
		thread.start(scene.instantiate)
		hero = thread.wait_to_finish()
		check(hero.find_children("*", "RustPlatformerAnimator").size() > 0, "whole")
		if "demo" not in path:
			hero.free()
	level.add_child(hero)
	await tap("jump", 10)
	check(hero.position.y < -10, "it plays")


func test_levels_are_instantiated_on_workers_while_another_copy_plays():
	await stage()
	var scene = load("res://demo/levels/course.tscn")
	level.add_child(scene.instantiate())
	var workers = [Thread.new(), Thread.new()]
	for worker in workers:
		worker.start(func(): return range(5).map(func(_copy): return scene.instantiate()))
	while workers.any(func(worker): return worker.is_alive()):
		await ticked
	var copies = workers[0].wait_to_finish() + workers[1].wait_to_finish()
	await stage()
	level.add_child(copies.pop_back())
	await ticks(3)
	check(not level.get_node("Course/LevelMap").is_stale(), "it has its saved map")
	copies.map(func(copy): copy.free())


func test_steps_launches_and_climbs_outside_the_physics_frame():
	await stage()
	level.box(FLOOR).constant_linear_velocity.x = 6
	level.area(Rect2(-32, -200, 64, 200), {meta = {climbable = true}})
	var manual = {input_source = RustPlatformer.INPUT_MANUAL, auto_step = false}
	await spawn(Vector2.ZERO, manual.merged({climb_enabled = true}))
	await get_tree().process_frame
	_step(61)
	near(feet(), Vector2(6, 0), 0.1, "carried")
	hero.launch_to_height(50)
	near(_step(60).min(), -50, 0.15, "height")
	hero.press_jump()
	_step(3)
	near(speed().x, 6, 0.01, "the floor's speed is kept")
	_step(40)
	hero.input_move = Vector2.UP
	near(_step(30)[-1], -60, 0.2, "climbed")


func _step(count):
	return range(count).map(
		func(_tick):
			hero.step(1.0 / 60)
			return feet().y
	)
