@tool
extends RefCounted
## A lift as a designer meets it, in the sample's course.


func run(verdict, tree, plugin):
	var lift = EditorInterface.get_edited_scene_root().get_node("Props/Lift")
	var before = [lift.end, lift.position]
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(lift)
	for frame in 10:
		await tree.physics_frame
	var view = tree.root.find_children("*", "CanvasItemEditorViewport", true, false)[0]
	var to_screen = lift.get_viewport_transform()
	var from = to_screen * (lift.global_position + lift.end)
	var to = to_screen * (lift.global_position + Vector2(150, -40))
	for event in [_click(from, true), _motion(to), _click(to, false)]:
		view.gui_input.emit(event)
	verdict.check([lift.end, lift.position] == [Vector2(150, -40), before[1]], str(lift.end))
	var manager = plugin.get_undo_redo()
	manager.get_history_undo_redo(manager.get_object_history_id(lift)).undo()
	verdict.check([lift.end, lift.position] == before, "undone, and it has not moved")


func _click(place, is_pressed):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = is_pressed
	event.position = place
	return event


func _motion(place):
	var event = InputEventMouseMotion.new()
	event.button_mask = MOUSE_BUTTON_MASK_LEFT
	event.position = place
	return event
