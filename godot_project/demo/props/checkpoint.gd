extends Area2D

signal reached(place: Vector2)

@onready var _flag: Sprite2D = $Flag


func _on_body_entered(_hero: Node2D) -> void:
	if _flag.frame == 0:
		_flag.frame = 1
		($Chime as AudioStreamPlayer).play()
	reached.emit(global_position)
