extends "../support/case.gd"
## What docs/limits.md says that no controller can do, shown on a bare CharacterBody2D.


func test_the_engine_orders_two_slanted_contacts_differently_from_frame_to_frame():
	await stage()
	level.hills([Vector2(-100, -30), Vector2.ZERO, Vector2(100, -70)])
	await spawn(Vector2(0, -50), {}, CharacterBody2D.new())
	hero.move_and_collide(Vector2(0, 100))
	for i in 20:
		hero.velocity = Vector2(0, 100)
		hero.floor_stop_on_slope = false
		hero.move_and_slide()
	var start = hero.transform.translated(Vector2(0, 0.05))
	var results = {}
	var same_frame = true
	for frame in 20:
		await ticked
		var collisions = [KinematicCollision2D.new(), KinematicCollision2D.new()]
		collisions.map(func(result): hero.test_move(start, Vector2.ZERO, result, 0.08, true))
		same_frame = same_frame and collisions[0].get_travel() == collisions[1].get_travel()
		results[collisions[0].get_travel()] = true
	check(same_frame, "one frame gives one answer")
	check(results.size() > 1, "the same query has several answers: %s" % results)


func test_nothing_can_stand_inside_the_margin_of_a_one_way_platform():
	await stage()
	level.box(Rect2(-64, 0, 128, 4), {one_way = true, margin = 16})
	level.box(Rect2(-64, 8, 128, 4))
	await spawn(Vector2(0, 8), {}, CharacterBody2D.new())
	for i in 5:
		hero.move_and_slide()
	near(feet().y, 0, 0.2, "pushed up onto the platform above")
