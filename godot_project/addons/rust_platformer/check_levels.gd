extends SceneTree
## Checks levels without a window, for a game's CI. It exits with 1 if any has a problem.
##
##     godot --headless --script res://addons/rust_platformer/check_levels.gd -- res://level.tscn
##
## Each argument is a scene that has a RustPlatformerLevelMap, or a folder to look for such in.

var _problems: int = 0
var _maps: int = 0


func _initialize() -> void:
	# The level is checked as it starts: nothing in it moves.
	paused = true
	await process_frame
	for argument: String in OS.get_cmdline_user_args():
		var is_folder: bool = DirAccess.dir_exists_absolute(argument)
		for path: String in _scenes_in(argument) if is_folder else [argument]:
			await _check(path, is_folder)
	if _maps == 0 and _problems == 0:
		_report("No level map was found. After --, name scenes that have one, or their folder.")
	print("Level maps checked: %d. Problems: %d." % [_maps, _problems])
	quit(1 if _problems > 0 else 0)


func _scenes_in(folder: String) -> Array[String]:
	var scenes: Array[String] = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() in ["tscn", "scn"]:
			scenes.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		scenes.append_array(_scenes_in(folder.path_join(inner)))
	return scenes


func _check(path: String, may_lack_map: bool) -> void:
	var scene: PackedScene = load(path) as PackedScene if ResourceLoader.exists(path) else null
	if scene == null:
		_report("%s: This is not a scene or a folder." % path)
		return
	var level: Node = scene.instantiate()
	var maps: Array[Node] = level.find_children("*", "RustPlatformerLevelMap", true, false)
	if not maps.is_empty():
		root.add_child(level)
		current_scene = level
		await process_frame
	elif not may_lack_map:
		_report("%s: It has no RustPlatformerLevelMap. Add one, and set its character." % path)
	for map: RustPlatformerLevelMap in maps:
		_check_map(map, "%s, %s" % [path, level.get_path_to(map)])
	level.free()


func _check_map(map: RustPlatformerLevelMap, title: String) -> void:
	_maps += 1
	if map.data and map.is_stale():
		_report("%s: Its saved data is stale. Open the scene, let it bake, and save." % title)
	map.bake()
	if map.is_stale():
		_report("%s: It could not be baked; the error above says why." % title)
		return
	for problem: Dictionary in map.find_problems():
		var place: Vector2 = problem.position
		_report("%s, at (%.0f, %.0f): %s" % [title, place.x, place.y, problem.message])
	for body: Node in map.get_left_out():
		print("%s: Left out, since it cannot be played: %s" % [title, body.name])


func _report(message: String) -> void:
	_problems += 1
	print(message)
