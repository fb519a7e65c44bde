extends Area2D

@export var height: float = 200.0

@onready var _sprite: Sprite2D = $Sprite2D


func _on_body_entered(character: RustPlatformer) -> void:
	character.launch_to_height(height)
	_sprite.frame = 1
	create_tween().tween_callback(_sprite.set_frame.bind(0)).set_delay(0.2)
