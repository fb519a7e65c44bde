extends "../support/case.gd"
## A move's settings are saved, and do what the Inspector says.

const FOLDER = "res://addons/rust_platformer/moves/"


func _other_values(value, plain):
	var changed = {
		TYPE_BOOL: func(): return not value,
		TYPE_INT: func(): return value ^ 1,
		TYPE_FLOAT: func(): return value + 1.0,
		TYPE_STRING_NAME: func(): return &"other",
		TYPE_PACKED_STRING_ARRAY: func(): return PackedStringArray(["other"]),
	}
	return [changed[typeof(value)].call()] + ([] if plain == null else [plain])


func _saved_and_loaded(node):
	var scene = PackedScene.new()
	scene.pack(node)
	var path = "user://move_%d.tscn" % OS.get_process_id()
	ResourceSaver.save(scene, path)
	var loaded = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	DirAccess.remove_absolute(path)
	return loaded


## CASES 110.
func test_every_setting_of_every_shipped_move_is_saved():
	var plain = RustPlatformerMove.new()
	var of_node = ClassDB.class_get_property_list("Node").map(func(info): return info.name)
	var is_setting = func(info):
		return info.usage & PROPERTY_USAGE_EDITOR and info.name not in of_node + ["script"]
	for file in Array(DirAccess.get_files_at(FOLDER)).filter(func(it): return it.ends_with(".gd")):
		var fresh = load(FOLDER + file).new()
		var titles = fresh.get_property_list().filter(is_setting).map(func(info): return info.name)
		check(titles.size() > 11, "%s has its settings" % file)
		for title in titles:
			for value in _other_values(fresh.get(title), plain.get(title)):
				var move = load(FOLDER + file).new()
				move.set(title, value)
				var once = _saved_and_loaded(move)
				for copy in [_saved_and_loaded(once), move.duplicate(), once]:
					same(titles.map(copy.get), titles.map(move.get), "%s, with %s" % [file, title])
					copy.free()
				move.free()
		fresh.free()
	plain.free()


func test_the_revert_arrow_leads_to_the_scripts_default():
	var glide = RustPlatformerGlide.new()
	glide.keeps_steering = false
	same(glide.property_get_revert("keeps_steering"), true, "Keeps Steering")
	glide.free()


## CASES 109.
func test_a_move_that_keeps_gravity_keeps_the_jump_cut():
	var heights = []
	for starts in [false, true]:
		await on_floor()
		var move = RustPlatformerMove.new()
		move.keeps_gravity = true
		hero.add_child(move)
		hold("jump")
		await ticks(3)
		if starts:
			move.start()
		await ticks(3)
		release("jump")
		heights.append(await peak(1.0, 0.0))
	near(heights[1], heights[0], 0.01, "the short hop")
	check(heights[0] < 50, "it is short")


## CASES 113.
func test_only_a_press_made_while_the_controls_are_on_jumps():
	var switches = [["controls_enabled", false, true], ["input_source", 1, 0]]
	for changes in [{}, {drive = "steps"}]:
		for switch in switches:
			for is_pressed_first in [true, false]:
				await on_floor(changes)
				hero.set(switch[0], switch[1])
				await ticks(3)
				await get_tree().process_frame
				hold("jump", is_pressed_first)
				hero.set(switch[0], switch[2])
				hold("jump")
				await ticks(20)
				same(heard("jumped").size(), 0 if is_pressed_first else 1, "jumps, by " + switch[0])


func test_no_argument_or_result_is_a_bare_object():
	for type in Array(ClassDB.get_class_list()).filter(func(it): return it.begins_with("RustPlat")):
		var typed = ClassDB.class_get_property_list(type, true)
		for info in (
			ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
		):
			typed += (info.args + [info["return"]]).map(
				func(it): return it.merged({of = info.name})
			)
		for info in typed.filter(func(it): return it.type == TYPE_OBJECT):
			check(info["class_name"] not in [&"", &"Object"], "%s: %s" % [type, info])
