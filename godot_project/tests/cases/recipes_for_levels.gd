extends "../support/mapping.gd"
## Runs the manual's scripts for cameras, scenes, saved games and the level map.

const Camera = preload("../recipes/camera.gd")
const Chaser = preload("../recipes/chaser.gd")
const Portal = preload("../recipes/portal.gd")
const Saving = preload("../recipes/saving.gd")
const SceneChange = preload("../recipes/scene_change.gd")
const STAIRS = [Rect2(-64, 0, 128, 32), Rect2(128, -32, 64, 32), Rect2(256, -64, 400, 32)]


func test_camera_moves_between_ticks_and_cuts():
	await on_floor({rate = 20, interpolation = true})
	var camera = Camera.new()
	hero.add_child(camera)
	await seconds(2.0)
	near(_in_view(), hero.position + Vector2(48, 0), 1, "looking ahead")
	hold("right")
	await seconds(2.0)
	for frame in 9:
		var before = _in_view()
		await get_tree().process_frame
		if frame > 0:
			near(_in_view().x - before.x, 300 / 60.0, 0.1, "a frame's motion")
	release("right")
	await ticked
	hero.teleport(standing(Vector2(-900, 0)))
	camera.cut()
	await get_tree().process_frame
	for frame in 6:
		await get_tree().process_frame
		near(_in_view(), hero.position + Vector2(48, 0), 1, "after the cut")


func test_scene_change_arrives_in_the_same_jump():
	await stage()
	level.box(FLOOR)
	await spawn(Vector2.ZERO, {}, SceneChange.new())
	var path = "user://room_%d.tscn" % OS.get_process_id()
	_save_room(path, Vector2(5000, -300))
	var door = level.area(Rect2(40, -200, 8, 200))
	door.body_entered.connect(
		func(body):
			if body is SceneChange:
				body.leave_for(path, ^"Door")
	)
	hold("right")
	hold("jump")
	await until(func(): return get_tree().current_scene != null, "the other scene")
	hero = get_tree().current_scene.get_node("Hero")
	near(hero.position, Vector2(5000, -300), 12, "at the entrance")
	check(speed().x == 300 and speed().y < -50, "still jumping at %s" % speed())
	get_tree().reload_current_scene()
	await ticks(3)
	near(get_tree().current_scene.get_node("Hero").position.x, 0, 5, "after a restart")
	get_tree().unload_current_scene()
	DirAccess.remove_absolute(path)


func test_saving_keeps_the_place_the_moves_and_the_modifiers():
	var path = "user://save_%d.cfg" % OS.get_process_id()
	await stage()
	level.box(FLOOR)
	await spawn(Vector2(200, 0), {dash_enabled = true, max_air_jumps = 1}, Saving.new())
	hero.add_modifier("boots", {speed = 0.5})
	await tap("jump", 10)
	var saved = [hero.position, hero.velocity, true, 1]
	same(hero.save_game(path), OK, "saved")
	await stage()
	level.box(FLOOR)
	await spawn(Vector2.ZERO, {}, Saving.new())
	hero.load_game(path + ".missing")
	near(feet(), Vector2.ZERO, 0.2, "with no saved game")
	hero.load_game(path)
	DirAccess.remove_absolute(path)
	same([hero.position, hero.velocity, hero.dash_enabled, hero.air_jumps_left], saved, "loaded")
	await tap("right", 60)
	same(speed().x, 150.0, "speed in the boots")


func test_chaser_follows_over_pits_and_goes_home():
	await on_grounds(STAIRS, {collision_layer = 2})
	await stop_at(Vector2(600, -64))
	var enemy = Chaser.new()
	enemy.level_map = map
	enemy.prey = hero
	enemy.collision_layer = 4
	var navigator = RustPlatformerNavigator.new()
	navigator.name = "RustPlatformerNavigator"
	enemy.add_child(navigator)
	map.character = level.place(enemy, Vector2(0, -1)).get_path()
	await tap("left", 30)
	near(feet(enemy), Vector2.ZERO, 0.2, "on guard, and deaf to the keys")
	await stop_at(Vector2(300, -64))
	await until(func(): return feet(enemy).distance_to(feet()) < 1, "catching up", 20.0)
	await stop_at(Vector2(600, -64))
	await until(func(): return not navigator.is_navigating() and feet(enemy).x < 64, "home", 10.0)
	await seconds(1.0)
	near(feet(enemy), Vector2.ZERO, 1, "at home")


func test_portal_takes_a_navigator_over_a_link():
	await on_grounds([STAIRS[0], Rect2(500, -300, 128, 32)])
	link(Vector2(40, 0), Vector2(520, -300))
	map.bake()
	var navigator = Portal.new()
	navigator.level_map = map.get_path()
	hero.add_child(navigator)
	navigator.target_position = standing(Vector2(600, -300))
	await until(func(): return not navigator.is_navigating(), "the end of the trip")
	near(feet(), Vector2(600, -300), 1, "where it stands")


## The point of the level that is drawn in the middle of the screen.
func _in_view():
	var view = get_viewport()
	return view.canvas_transform.affine_inverse() * view.get_visible_rect().get_center()


func _save_room(path, entrance):
	var room = Node2D.new()
	var parts = {Hero = SceneChange.new(), Door = Marker2D.new()}
	parts.Door.position = entrance
	level.place(parts.Hero, Vector2(0, -500))
	level.remove_child(parts.Hero)
	for title in parts:
		parts[title].name = title
		room.add_child(parts[title])
	for node in room.find_children("*", "", true, false):
		node.owner = room
	var scene = PackedScene.new()
	scene.pack(room)
	ResourceSaver.save(scene, path)
	room.free()
