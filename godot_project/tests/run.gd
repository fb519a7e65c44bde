extends SceneTree
## Runs every test_* method in tests/cases. Arguments keep those whose file or name holds one.
## Several runs share the work when TEST_CLAIMS names one folder for them all.

const CASES = "res://tests/cases/"


func _initialize():
	var wanted = Array(OS.get_cmdline_user_args())
	var passed = 0
	var failed = 0
	for file in DirAccess.get_files_at(CASES):
		if not file.ends_with(".gd"):
			continue
		var script = load(CASES + file)
		for method in script.get_script_method_list():
			var title = "%s: %s" % [file.get_basename(), method.name]
			var is_wanted = wanted.is_empty() or wanted.any(func(text): return text in title)
			if not (method.name.begins_with("test_") and is_wanted and _claim(title)):
				continue
			if await _passes(script, method.name, title):
				passed += 1
			else:
				failed += 1
	print("%d passed, %d failed" % [passed, failed])
	# With physics on a separate thread, Godot can hang if it quits during a step of the physics.
	await physics_frame
	quit(1 if failed > 0 else 0)


## The tests call the physics server too, so they need the pause that support/threads.rs explains.
func _physics_process(_delta):
	if ProjectSettings.get_setting("physics/2d/run_on_separate_thread"):
		OS.delay_usec(100)


func _claim(title):
	var folder = OS.get_environment("TEST_CLAIMS")
	return (
		folder.is_empty() or DirAccess.make_dir_absolute(folder.path_join(title.md5_text())) == OK
	)


func _passes(script, method, title):
	var case = script.new()
	root.add_child(case)
	await process_frame
	await case.call(method)
	await process_frame
	var verdict = case.verdict
	case.free()
	return verdict.report(title)
