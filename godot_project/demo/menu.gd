extends Node2D

const Screen: GDScript = preload("ui/screen.gd")


func _ready() -> void:
	(%Course as Button).grab_focus()
	# A page cannot close itself.
	($Ui/Choices/Quit as Button).visible = not OS.has_feature("web")


func _on_screen_shaped() -> void:
	($Ui/Choices as Control).position.y = 400.0 if ($Screen as Screen).is_upright else 88.0


func _open(level: String) -> void:
	# A tap comes as two events, and the second must still find its button.
	get_tree().change_scene_to_file.call_deferred("res://demo/levels/%s.tscn" % level)


func _quit() -> void:
	get_tree().quit()
