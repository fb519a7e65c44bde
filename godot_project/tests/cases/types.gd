extends "../support/case.gd"
## Godot's static check of the source, with a missing type as an error. Tests are exempt.

const SOURCE = ["res://addons", "res://demo", "res://bench", "res://tests/recipes"]
const STRICT = ["untyped_declaration", "inferred_declaration", "unused_variable"]


func test_all_source_is_typed():
	await _set_warnings(2)
	expect_message("has no static type")
	check(_compile("var untyped = 1", "res://untyped.gd") != OK, "the check itself works")
	for folder in SOURCE:
		for path in _scripts_under(folder):
			same(_compile(FileAccess.get_file_as_string(path), path), OK, path)
	await _set_warnings(0)


func _set_warnings(severity):
	for warning in STRICT:
		ProjectSettings.set_setting("debug/gdscript/warnings/" + warning, severity)
	await get_tree().process_frame
	await get_tree().process_frame


## Under another path, since a loaded script is not compiled again and addons are not checked.
func _compile(source, path):
	var script = GDScript.new()
	script.source_code = RegEx.create_from_string("\\bclass_name \\w+").sub(source, "")
	script.resource_path = path.replace("res://addons", "res://checked") + ".checked.gd"
	return script.reload()


func _scripts_under(folder):
	var paths = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts_under(folder.path_join(inner)))
	return paths
