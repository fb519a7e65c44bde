extends SceneTree
## Checks one level for check_levels.gd. Its arguments are the scene, and the file for the findings.

## The level runs for this many physics frames, which shows what its scripts and tweens move.
const FRAMES_WATCHED: int = 16
## On each, a tween that loops is sent this many seconds on, since a lift may start with a wait.
const TWEEN_STEP: float = 0.4

var _problems: Array[String] = []
var _notes: Array[String] = []
var _maps: int = 0


func _initialize() -> void:
	paused = true
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	await _check(arguments[0])
	var file: FileAccess = FileAccess.open(arguments[1], FileAccess.WRITE)
	file.store_string(JSON.stringify({maps = _maps, problems = _problems, notes = _notes}))
	file.close()
	quit()


func _check(path: String) -> void:
	var level: Node = (load(path) as PackedScene).instantiate()
	if level == null:
		_problems.append("%s: It cannot be instantiated. Open it in the editor to see why." % path)
		return
	# The keys are titles. A map that has been freed cannot be kept in a typed array.
	var maps: Dictionary = {}
	for map: Node in level.find_children("*", "RustPlatformerLevelMap", true, false):
		maps["%s, %s" % [path, level.get_path_to(map)]] = map
	root.add_child(level)
	if is_instance_valid(level) and level.is_inside_tree():
		current_scene = level
	await _let_time_run()
	for title: String in maps.keys().filter(_is_there.bind(maps)):
		var map: RustPlatformerLevelMap = maps[title]
		if map.data and map.is_stale() and map.bake_progress == 1.0:
			_problems.append(
				"%s: Its saved data is stale. Open the scene, let it bake, and save." % title
			)
	await _watch(maps)
	for title: String in maps:
		_maps += 1
		if _is_there(title, maps):
			var map: RustPlatformerLevelMap = maps[title]
			_check_map(map, title)
		else:
			var advice: String = "A script freed it or changed the scene as the level started."
			_problems.append("%s: It could not be checked. %s" % [title, advice])


func _is_there(title: String, maps: Dictionary) -> bool:
	if not is_instance_valid(maps[title]):
		return false
	var map: Node = maps[title]
	return map.is_inside_tree() and not map.is_queued_for_deletion()


## A level may start with time stopped, and no body can be moved then.
func _let_time_run() -> void:
	for frame: int in 2:
		paused = true
		Engine.time_scale = 1.0
		await process_frame


func _watch(maps: Dictionary) -> void:
	for frame: int in FRAMES_WATCHED:
		for title: String in maps.keys().filter(_is_there.bind(maps)):
			var map: RustPlatformerLevelMap = maps[title]
			var character: Node = map.get_node_or_null(map.character)
			if character:
				# It stays where the level starts it.
				character.set_physics_process(false)
				map.get_left_out()
		for tween: Tween in get_processed_tweens():
			if tween.is_valid() and tween.is_running() and tween.get_loops_left() < 0:
				tween.custom_step(TWEEN_STEP)
		paused = false
		await physics_frame
	await _let_time_run()


func _check_map(map: RustPlatformerLevelMap, title: String) -> void:
	map.bake()
	if map.bake_progress < 1.0:
		var advice: String = "Set Character to a side-view RustPlatformer that has a shape."
		_problems.append("%s: It could not be baked. %s" % [title, advice])
		return
	for problem: Dictionary in map.find_problems():
		_problems.append(_describe(problem, title, ""))
	for note: Dictionary in map.find_notes():
		_notes.append(_describe(note, title, "Note: "))
	for body: Node in map.get_left_out():
		_notes.append("%s: Note: Left out, since it cannot be played: %s" % [title, body.name])


func _describe(finding: Dictionary, title: String, kind: String) -> String:
	var place: Vector2 = finding.position
	return "%s, at (%.0f, %.0f): %s%s" % [title, place.x, place.y, kind, finding.message]
