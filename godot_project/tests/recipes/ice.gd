extends StaticBody2D


func _init() -> void:
	set_meta("traction", 0.1)
