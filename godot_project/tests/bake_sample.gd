extends SceneTree
## Bakes the maps in demo/maps. The sample's tests fail when one of those is stale.

const FOLDER = "res://demo/maps/"


func _initialize():
	var course = await _open("course")
	for pair in [["LevelMap", "course.res"], ["FrogMap", "frog.res"]]:
		var map = course.get_node(pair[0])
		map.data = RustPlatformerLevelMapData.new()
		map.bake()
		ResourceSaver.save(map.data, FOLDER + pair[1])
	course.free()
	await _prove_keep()
	# A sound that is still playing at exit counts as a leak.
	OS.delay_msec(200)
	await process_frame
	quit()


func _open(title):
	var level = load("res://demo/levels/%s.tscn" % title).instantiate()
	root.add_child(level)
	for frame in 4:
		await physics_frame
	return level


## Each step's map is baked where the step before it has left the hero.
func _prove_keep():
	var keep = await _open("keep")
	var map = keep.get_node("LevelMap")
	var navigator = keep.get_node("Hero/Guide")
	var proof = load(FOLDER + "proof.gd").new()
	keep.start_again()
	for frame in 4:
		await physics_frame
	keep.progressed.disconnect(navigator._next_step)
	for step in map.find_order():
		var title = str(step.node).get_file()
		map.data = RustPlatformerLevelMapData.new()
		map.bake()
		proof.targets.append(title)
		proof.maps.append(map.data.duplicate())
		navigator.target_node = keep.room.get_node(title).get_path()
		await keep.progressed
		navigator.stop()
		await physics_frame
	ResourceSaver.save(proof, FOLDER + "keep.res")
	keep.free()
