extends Node2D


func _ready() -> void:
	(%Course as Button).grab_focus()


func _open(level: String) -> void:
	get_tree().change_scene_to_file("res://demo/levels/%s.tscn" % level)


func _quit() -> void:
	get_tree().quit()
