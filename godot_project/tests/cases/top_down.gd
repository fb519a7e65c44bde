extends "../support/case.gd"

const FLOATING = {motion_mode = CharacterBody2D.MOTION_MODE_FLOATING}


func test_moves_alike_in_every_direction():
	var aims = [["right"], ["up"], ["left", "down"], ["right", "up"]]
	for changes in Setups.each(Setups.RATES, "keys", aims):
		await stage(changes)
		await spawn(Vector2.ZERO, FLOATING)
		var start = feet()
		changes.keys.map(hold)
		hold("jump")
		await seconds(0.5)
		near(speed().length(), 300, 0.01, "top speed")
		same(hero.move_state, hero.STATE_RUN, "state")
		changes.keys.map(release)
		await seconds(0.5)
		near(feet().distance_to(start), 145, 0.05, "distance")
		same([hero.move_state, heard("jumped")], [hero.STATE_IDLE, []], "at rest")


func test_slides_along_a_wall_and_leaves_it_at_once():
	await stage()
	level.box(Rect2(40, -900, 32, 1800))
	await spawn(Vector2.ZERO, FLOATING)
	hold("right")
	await seconds(0.5)
	same(hero.move_state, hero.STATE_IDLE, "against the wall")
	await tap("down", 40)
	check(feet().y > 80 and speed().length() <= 300, "slid to %s" % feet())
	release("right")
	await tap("left", 2)
	check(speed().x < -10, "left the wall at %s" % speed())


func test_turns_to_face_its_motion():
	for changes in Setups.RATES:
		await stage(changes)
		await spawn(Vector2.ZERO, FLOATING.merged({face_motion_enabled = true}))
		hold("down")
		await seconds(0.1)
		near(hero.rotation_degrees, 72, 0.01, "turning")
		await seconds(0.2)
		near(hero.rotation_degrees, 90, 0.01, "turned")


func test_dashes_and_pushes():
	await stage()
	var crate = level.box(Rect2(-16, 120, 32, 32), {}, RigidBody2D.new())
	crate.gravity_scale = 0
	await spawn(Vector2.ZERO, FLOATING.merged({dash_enabled = true, push_force = 2000.0}))
	hold("down")
	await tap("dash", 9)
	near(feet(), Vector2(0, 96), 0.1, "after the dash")
	await seconds(1.0)
	check(crate.position.y > 250, "pushed to %s" % crate.position)


func test_switches_view_in_play():
	await on_floor()
	await tap("jump", 10)
	hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	await seconds(0.5)
	check(feet().y < -40 and hero.velocity == Vector2.ZERO, "floats")
	hero.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	await until(func(): return hero.is_on_floor(), "landing")
