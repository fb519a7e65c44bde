extends SceneTree
## Checks one level for check_levels.gd. Its arguments are the scene, the file for the findings, and
## "with_page" if those should hold a report.

## The level runs for this many physics frames, which shows what its scripts and tweens move.
const FRAMES_WATCHED: int = 16
## On each, a tween that loops is sent this many seconds on, since a lift may start with a wait.
const TWEEN_STEP: float = 0.4

var _problems: Array[String] = []
var _notes: Array[String] = []
var _maps: int = 0
var _page: String = ""
## The problems that the page already shows.
var _on_page: Array[String] = []
var _progress: FileAccess
var _rooms: Array[String] = []


func _initialize() -> void:
	paused = true
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_progress = FileAccess.open(arguments[1] + ".progress", FileAccess.READ_WRITE)
	await _check(arguments[0])
	var file: FileAccess = FileAccess.open(arguments[1], FileAccess.WRITE)
	var found: Dictionary = {
		maps = _maps, problems = _problems, notes = _notes, page = _page, on_page = _on_page
	}
	file.store_string(JSON.stringify(found))
	file.close()
	# With physics on a separate thread, Godot can hang if it quits during a step of the physics.
	await physics_frame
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
	var restorers: Array[Callable] = []
	for title: String in maps.keys().filter(_is_there.bind(maps)):
		var map: RustPlatformerLevelMap = maps[title]
		var character: Node = map.get_node_or_null(map.character)
		if character:
			restorers.append_array(_hide_from_areas(character))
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
	restorers.reverse()
	for restore: Callable in restorers:
		if restore.is_valid():
			restore.call()


## A key at the start must not be taken while the level is watched. Returns what undoes this.
func _hide_from_areas(character: Node) -> Array[Callable]:
	var restorers: Array[Callable] = []
	for object: Node in [character] + character.find_children("*", "Area2D", true, false):
		var properties: Array[StringName] = [&"collision_layer"]
		if object is Area2D:
			properties.append(&"collision_mask")
		for property: StringName in properties:
			restorers.append(object.set.bind(property, object.get(property)))
			object.set(property, 0)
	return restorers


func _check_map(map: RustPlatformerLevelMap, title: String) -> void:
	map.bake()
	if map.bake_progress < 1.0:
		var advice: String = "Set Character to a side-view RustPlatformer that has a shape."
		_problems.append("%s: It could not be baked. %s" % [title, advice])
		return
	map.room_baked.connect(_tell_progress)
	var problems: Array = map.find_problems()
	var has_page: bool = "with_page" in OS.get_cmdline_user_args() and not map.goal.is_empty()
	if has_page:
		_page += map.get_report()
	for problem: Dictionary in problems:
		var message: String = problem.message
		_problems.append(_describe(problem, title, ""))
		if has_page and message.xml_escape(true) in _page:
			_on_page.append(_problems[-1])
	for note: Dictionary in map.find_notes():
		_notes.append(_describe(note, title, "Note: "))
	for body: Node in map.get_left_out():
		_notes.append("%s: Note: Left out, since it cannot be played: %s" % [title, body.name])


func _tell_progress(scene: String) -> void:
	if scene not in _rooms:
		_rooms.append(scene)
		_progress.store_line("Baked room %d: %s" % [_rooms.size(), scene])
		_progress.flush()


func _describe(finding: Dictionary, title: String, kind: String) -> String:
	var place: Vector2 = finding.position
	var scene: String = finding.get("scene", "")
	var room: String = "" if title.begins_with(scene) else " in %s" % scene
	return "%s,%s at (%.0f, %.0f): %s%s" % [title, room, place.x, place.y, kind, finding.message]
