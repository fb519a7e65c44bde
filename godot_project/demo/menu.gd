extends Node2D


func _ready() -> void:
	(%Course as Button).grab_focus()
	# A page cannot close itself.
	($Ui/Choices/Quit as Button).visible = not OS.has_feature("web")


func _open(level: String) -> void:
	get_tree().change_scene_to_file("res://demo/levels/%s.tscn" % level)


func _quit() -> void:
	get_tree().quit()
