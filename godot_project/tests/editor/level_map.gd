@tool
extends RefCounted
## The level map as a designer meets it, in a small scene of its own.

const SCENE = "res://painted.tscn"
const DATA = "res://painted.res"
const LEDGE = Vector2(200, -64)

var _bakes = 0


func run(verdict, tree):
	_write_scene()
	EditorInterface.open_scene_from_path(SCENE)
	await tree.process_frame
	var root = EditorInterface.get_edited_scene_root()
	var map = root.get_node("Map")
	var hero = root.get_node("Hero")
	map.baked.connect(func(): _bakes += 1)
	verdict.check(await _is_baked_anew(tree), "it bakes unasked")
	verdict.check("cannot be reached" in str(map.find_problems()), "a goal over nothing")

	root.get_node("Ground").set_cell(Vector2i(12, -4), 0, Vector2i(1, 0))
	verdict.check(await _is_baked_anew(tree), "it bakes after painting")
	verdict.check(map.can_reach(hero.position, LEDGE), "the painted ledge")
	EditorInterface.save_scene_as(SCENE, false)
	verdict.check(_saved_bytes() == map.data.bytes and _saved_bytes(), "written with the scene")

	hero.jump_height = 10
	verdict.check(await _is_baked_anew(tree), "it bakes after tuning")
	verdict.check(not map.can_reach(hero.position, LEDGE), "the ledge, with a low jump")
	EditorInterface.save_scene_as(SCENE, false)
	verdict.check(_saved_bytes() == map.data.bytes, "written again")
	verdict.check(load(SCENE).get_state().get_node_count() == 5, "the scene gained no node")

	map.hide()
	hero.jump_height = 54
	verdict.check(not await _is_baked_anew(tree, 1.0), "hidden, it rests")


func _write_scene():
	var root = Node2D.new()
	root.name = "Painted"
	var ground = TileMapLayer.new()
	ground.tile_set = load("res://demo/art/tiles.tres")
	for x in 6:
		ground.set_cell(Vector2i(x, 0), 0, Vector2i(1, 0))
	var hero = load("res://demo/actors/character.tscn").instantiate()
	hero.position = Vector2(24, 0)
	var goal = Marker2D.new()
	goal.position = LEDGE + Vector2(0, -100)
	ResourceSaver.save(RustPlatformerLevelMapData.new(), DATA)
	var map = RustPlatformerLevelMap.new()
	map.character = ^"../Hero"
	map.goal = ^"../Goal"
	map.data = load(DATA)
	var nodes = {Ground = ground, Hero = hero, Goal = goal, Map = map}
	for title in nodes:
		nodes[title].name = title
		root.add_child(nodes[title])
		nodes[title].owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, SCENE)
	root.free()


func _saved_bytes():
	return ResourceLoader.load(DATA, "", ResourceLoader.CACHE_MODE_IGNORE).bytes


func _is_baked_anew(tree, seconds = 60.0):
	var before = _bakes
	var timer = tree.create_timer(seconds)
	while _bakes == before and timer.time_left > 0:
		await tree.process_frame
	return _bakes > before
