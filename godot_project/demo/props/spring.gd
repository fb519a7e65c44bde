extends Area2D
## Its `launch_height` metadata throws the character. This script only moves the sprite.

@onready var _sprite: Sprite2D = $Sprite2D


func _on_body_entered(_character: Node2D) -> void:
	_sprite.frame = 1
	create_tween().tween_callback(_sprite.set_frame.bind(0)).set_delay(0.2)
