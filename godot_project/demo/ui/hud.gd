extends CanvasLayer

@export_multiline var controls: String = ""


func _ready() -> void:
	($Controls as Label).text = controls + "    Menu: Esc (Start)"


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu"):
		get_tree().change_scene_to_file("res://demo/menu.tscn")
	elif event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
