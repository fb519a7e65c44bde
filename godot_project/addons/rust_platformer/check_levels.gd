extends SceneTree
## Checks levels without a window, for a game's CI. It exits with 1 if any has a problem.
##
##     godot --headless --script res://addons/rust_platformer/check_levels.gd -- res://level.tscn
##
## Each argument is a scene that has a RustPlatformerLevelMap, or a folder to look for such in. Each
## level is checked by check_one_level.gd in a process of its own, so that none can affect another.
## With --report=FILE it also writes an HTML page, with a picture of each room.

const SCRIPT_ERROR: String = "SCRIPT ERROR: "
const REPORT_OPTION: String = "--report="
const PAGE_START: String = "<!doctype html>\n<meta charset=utf-8>\n<title>Level check</title>\n"

var _page: String = PAGE_START
var _problems: int = 0
var _maps: int = 0
var _wants_page: bool = false
var _control_codes: RegEx = RegEx.create_from_string("[\\x00-\\x1f\\x7f-\\x9f\\x{2028}\\x{2029}]")


func _initialize() -> void:
	var report_path: String = ""
	var places: Array[String] = []
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with(REPORT_OPTION):
			report_path = argument.trim_prefix(REPORT_OPTION)
			_wants_page = true
		else:
			places.append(argument)
	for place: String in places:
		var is_folder: bool = DirAccess.dir_exists_absolute(place)
		for path: String in _scenes_in(place) if is_folder else [place]:
			_check(path, is_folder)
	if _wants_page:
		_write_page(report_path)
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
	if not ResourceLoader.exists(path, "PackedScene"):
		_report("%s: This is not a scene or a folder." % path)
		return
	var scene: PackedScene = load(path) as PackedScene
	if scene == null or not scene.can_instantiate():
		_report("%s: It cannot be loaded. The error above says why." % path)
	elif _has_map(scene):
		_check_in_own_process(path)
	elif not may_lack_map:
		_report("%s: It has no RustPlatformerLevelMap. Add one, and set its character." % path)


## It reads the scene without running any of its scripts.
func _has_map(scene: PackedScene) -> bool:
	var state: SceneState = scene.get_state()
	for index: int in state.get_node_count():
		var inner: PackedScene = state.get_node_instance(index)
		if state.get_node_type(index) == &"RustPlatformerLevelMap" or (inner and _has_map(inner)):
			return true
	return false


func _check_in_own_process(path: String) -> void:
	var file: String = OS.get_cache_dir().path_join("level_check_%d.json" % OS.get_process_id())
	var project: String = ProjectSettings.globalize_path("res://")
	var arguments: PackedStringArray = ["--headless", "--fixed-fps", "60", "--path", project]
	var own_script: Script = get_script()
	var checker: String = own_script.resource_path.get_base_dir().path_join("check_one_level.gd")
	arguments.append_array(["--script", checker, "--", path, file])
	if _wants_page:
		arguments.append("with_page")
	var output: Array = []
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	FileAccess.open(file + ".progress", FileAccess.WRITE).close()
	var runner: Thread = Thread.new()
	runner.start(func() -> void: OS.execute(OS.get_executable_path(), arguments, output, true))
	_show_progress(runner, file + ".progress")
	var lines: PackedStringArray = str(output[0]).replace("\r", "").split("\n")
	var errors: Array[String] = []
	for index: int in lines.size() - 1:
		var error: String = "%s %s" % [lines[index], lines[index + 1].strip_edges()]
		if SCRIPT_ERROR in lines[index] and error not in errors:
			errors.append(error)
			_report("%s: A script failed: %s" % [path, error.get_slice(SCRIPT_ERROR, 1)])
	if not FileAccess.file_exists(file):
		_report("%s: It quit or crashed before it could be checked. Its last output was:" % path)
		for line: String in lines.slice(-12):
			_say("  " + line)
		return
	var found: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(file))
	DirAccess.remove_absolute(file)
	var count: float = found.maps
	_maps += int(count)
	_page += found.page
	for message: String in found.problems:
		_report(message, message not in found.on_page)
	for message: String in found.notes:
		_say(message)


## Says each line that the other process adds to `file`, until that process ends.
func _show_progress(runner: Thread, file: String) -> void:
	var said: int = 0
	var is_running: bool = true
	while is_running:
		OS.delay_msec(50)
		is_running = runner.is_alive()
		var lines: PackedStringArray = FileAccess.get_file_as_string(file).split("\n")
		while said < lines.size() - 1:
			_say(lines[said])
			said += 1
	runner.wait_to_finish()
	DirAccess.remove_absolute(file)


func _write_page(path: String) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file:
		file.store_string(_page)
	else:
		_report('The report cannot be written to "%s". Name a file in a folder that exists.' % path)


func _report(message: String, adds_to_page: bool = true) -> void:
	_problems += 1
	if adds_to_page:
		_page += '<p style="color:#b11">%s</p>\n' % message.xml_escape()
	_say(message)


## A node's name may hold a line break or a terminal's escape code. Those are shown, and not obeyed.
func _say(text: String) -> void:
	for found: RegExMatch in _control_codes.search_all(text):
		var code: String = found.get_string()
		text = text.replace(code, "\\u%04x" % code.unicode_at(0))
	print(text)
