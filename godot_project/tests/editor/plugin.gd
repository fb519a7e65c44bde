@tool
extends EditorPlugin
## Tests that need the real editor. `cargo xtask test editor` enables this in a copy of the project.

const Listing = preload("../promises/listing.gd")
const LiftChecks = preload("lift.gd")
const LevelMapChecks = preload("level_map.gd")
const Verdict = preload("../support/verdict.gd")
const COURSE = "res://demo/levels/course.tscn"
const LIBRARY = "res://addons/rust_platformer/rust_platformer.gdextension"

var verdict
var hero


func _enter_tree():
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	EditorInterface.open_scene_from_path(COURSE)
	await _frames(20)
	hero = EditorInterface.get_edited_scene_root().get_node("Hero")
	var results = []
	for method in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			verdict = Verdict.new()
			await call(method.name)
			results.append(verdict.report("editor: " + method.name))
	print("%d passed, %d failed" % [results.count(true), results.count(false)])
	get_tree().quit()


func test_nothing_moves_in_the_editor():
	hero.position.y -= 50
	var start = hero.position
	hero.step(0.1)
	for tick in 30:
		await get_tree().physics_frame
	verdict.check(hero.position == start and hero.velocity == Vector2.ZERO, "it stayed")
	hero.position.y += 50


func test_a_lifts_end_is_dragged_and_undone():
	await LiftChecks.new().run(verdict, get_tree(), self)


func test_the_inspector_starts_with_the_main_knobs_and_hides_what_is_off():
	var node = RustPlatformer.new()
	var knobs = [
		"jump_height",
		"time_to_apex",
		"speed",
		"acceleration",
		"friction",
		"jump_velocity",
		"coyote_time",
		"jump_buffer_time",
		"jump_cut",
		"fall_multiplier",
	]
	verdict.check(_shown(node).slice(0, 11) == ["shared_tuning"] + knobs, str(_shown(node)))
	node.shared_tuning = RustPlatformerTuning.new()
	verdict.check("speed" not in _shown(node) and "dash_enabled" in _shown(node), "shared tuning")
	node.shared_tuning = null
	verdict.check("dash_distance" not in _shown(node), "hidden while off")
	node.dash_enabled = true
	verdict.check("dash_distance" in _shown(node), "shown while on")
	node.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	verdict.check(
		"jump_cut" not in _shown(node) and "face_motion_enabled" in _shown(node), "top-down"
	)
	node.free()


func test_every_number_has_a_range_and_a_unit():
	for type in ["RustPlatformer", "RustPlatformerPreview", "RustPlatformerTuning"]:
		for info in ClassDB.class_get_property_list(type, true):
			var is_number = info.type in [TYPE_FLOAT, TYPE_INT] and info.hint != PROPERTY_HINT_ENUM
			if is_number and info.usage & PROPERTY_USAGE_EDITOR:
				verdict.check(
					info.hint == PROPERTY_HINT_RANGE and "suffix:" in info.hint_string, info.name
				)


func test_undo_of_a_linked_property_is_exact():
	EditorInterface.edit_node(hero)
	await _frames(5)
	var manager = get_undo_redo()
	var history = manager.get_history_undo_redo(manager.get_object_history_id(hero))
	for property in ["jump_height", "time_to_apex"]:
		hero.jump_velocity = 312.34567
		var before = [hero.jump_velocity, hero.gravity_scale]
		var editors = EditorInterface.get_inspector().find_children(
			"*", "EditorProperty", true, false
		)
		var editor = editors.filter(func(each): return each.get_edited_property() == property)[0]
		editor.emit_changed(property, hero.get(property) * 1.37)
		await _frames(2)
		verdict.check(hero.jump_velocity < 0, property + " was edited")
		history.undo()
		verdict.check([hero.jump_velocity, hero.gravity_scale] == before, property + " was undone")


func test_reverting_a_linked_property_gives_the_defaults():
	var inherited = hero.property_get_revert("jump_height")
	verdict.check(absf(inherited - 54) < 0.01, "an instance reverts to %s" % inherited)
	var node = RustPlatformer.new()
	for property in ["jump_height", "time_to_apex"]:
		node.set(property, 0.77)
		node.set(property, ClassDB.class_get_property_default_value("RustPlatformer", property))
		verdict.check(node.jump_velocity == -400 and node.gravity_scale == 1, property)
	node.free()


func test_a_saved_scene_holds_tuning_only():
	var node = RustPlatformer.new()
	node.jump_height = 100
	node.input_move = Vector2.ONE
	node.dash_distance = 50
	node.add_modifier("potion", {speed = 2})
	var scene = PackedScene.new()
	scene.pack(node)
	var state = scene.get_state()
	var saved = range(state.get_node_property_count(0)).map(
		func(index): return str(state.get_node_property_name(0, index))
	)
	verdict.check(saved == ["jump_velocity", "dash_distance"], str(saved))
	node.free()


func test_warnings_say_how_to_fix():
	var root = EditorInterface.get_edited_scene_root()
	verdict.check(await _warning_on(hero) == "", "the sample's hero has none")
	var mistakes = {
		"tick the layer of the ground": ["collision_mask", 0],
		"Project Settings > Input Map": ["action_jump", "jmup"],
		"Set crouch_height below": ["crouch_height", 99],
		"set motion_mode to Floating": ["gravity_scale", 0],
		"climbable, which does nothing for this character while climb_enabled":
		["climb_enabled", false],
		"launch_height, which does nothing": ["zones_enabled", false],
	}
	for advice in mistakes:
		var usual = hero.get(mistakes[advice][0])
		hero.callv("set", mistakes[advice])
		verdict.check(advice in await _warning_on(hero), advice)
		hero.set(mistakes[advice][0], usual)
	var character = RustPlatformer.new()
	var animator = RustPlatformerAnimator.new()
	character.add_child(animator)
	root.add_child(character, true)
	character.owner = root
	animator.owner = root
	verdict.check(
		"nothing to animate" in await _warning_on(animator), "an animator without a target"
	)
	character.free()


func test_the_preview_follows_edits_and_changes_nothing():
	var root = EditorInterface.get_edited_scene_root()
	var preview = root.get_node("Preview")
	var draws = []
	preview.draw.connect(draws.append.bind(true))
	hero.jump_height = 40
	var before = _packed(root)
	await _frames(3)
	verdict.check(not draws.is_empty(), "redrawn at once")
	var path = Array(preview.trace_paths().full)
	var rise = path[0].y - path.map(func(point): return point.y).min()
	verdict.check(absf(rise - 40) < 0.2 and path[-1].distance_to(path[0]) < 0.2, "rise %s" % rise)
	verdict.check(_packed(root) == before, "the scene is unchanged")
	var lift = root.get_node("Props/Lift")
	lift.global_position = preview.global_position + Vector2(0, -30)
	await _frames(3)
	var landing = preview.trace_paths().full[-1]
	verdict.check(absf(landing.y - lift.global_position.y) < 0.2, "lands on a platform just moved")


func test_the_level_map_follows_painted_tiles_and_is_saved_with_the_scene():
	await LevelMapChecks.new().run(verdict, get_tree())
	EditorInterface.open_scene_from_path(COURSE)
	await _frames(5)


func test_each_class_has_an_icon_and_the_template_is_offered():
	var manifest = ConfigFile.new()
	manifest.load(LIBRARY)
	for type in Listing.CLASSES:
		var icon = LIBRARY.get_base_dir().path_join(manifest.get_value("icons", type))
		verdict.check(load(icon) is Texture2D, type)
	var templates = ProjectSettings.get_setting("editor/script/templates_search_path")
	verdict.check(FileAccess.file_exists(templates + "/RustPlatformer/character.gd"), "template")
	ProjectSettings.save()
	verdict.check(
		"templates_search" not in FileAccess.get_file_as_string("res://project.godot"), "unsaved"
	)


func test_the_help_describes_every_public_name():
	for type in Listing.CLASSES:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await _frames(5)
		var text = ""
		for page in get_tree().root.find_children(type, "EditorHelp", true, false):
			for label in page.find_children("*", "RichTextLabel", false, false):
				text += label.get_parsed_text()
		verdict.check("Property Descriptions" in text, type + " has a page")
		var gap = text.find("no description")
		verdict.check(gap < 0, "undocumented: " + text.substr(maxi(gap - 150, 0), 200))
		var names = ClassDB.class_get_integer_constant_list(type, true) as Array
		names += ClassDB.class_get_signal_list(type, true).map(func(info): return info.name)
		var reference = FileAccess.get_file_as_string(OS.get_environment("REFERENCE_PAGE"))
		for key in names:
			verdict.check("| `" + key in reference, key + " has a description")
	EditorInterface.set_main_screen_editor("2D")


func test_reloading_the_library_keeps_the_scenes_values():
	hero.set("dash_distance", 123.0)
	hero.set("floor_constant_speed", false)
	var before = _packed(EditorInterface.get_edited_scene_root())
	verdict.check(GDExtensionManager.reload_extension(LIBRARY) == OK, "reloaded")
	await _frames(10)
	verdict.check(_packed(EditorInterface.get_edited_scene_root()) == before, "values")


func _frames(amount):
	for i in amount:
		await get_tree().process_frame


func _shown(node):
	var own = ClassDB.class_get_property_list("RustPlatformer", true).map(
		func(info): return info.name
	)
	var visible = node.get_property_list().filter(
		func(info): return info.usage & PROPERTY_USAGE_EDITOR
	)
	return visible.map(func(info): return info.name).filter(func(key): return key in own)


func _packed(root):
	var scene = PackedScene.new()
	scene.pack(root)
	return [scene._bundled.names, scene._bundled.variants]


## As the scene dock shows it.
func _warning_on(node):
	await get_tree().create_timer(0.8).timeout
	var text = ""
	for dock in get_tree().root.find_children("*", "SceneTreeDock", true, false):
		var item = (
			dock
			. find_children("*", "Tree", true, false)
			. filter(func(tree): return tree.get_root() != null and tree.is_visible_in_tree())[0]
			. get_root()
		)
		while item:
			for button in item.get_button_count(0) if item.get_text(0) == node.name else 0:
				if "configuration warning" in item.get_button_tooltip_text(0, button):
					text += item.get_button_tooltip_text(0, button).replace("\n", " ")
			item = item.get_next_in_tree()
	return " ".join(text.split(" ", false))
