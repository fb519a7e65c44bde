extends Area2D


func _ready() -> void:
	body_entered.connect(_throw)


func _throw(body: Node2D) -> void:
	if body is RustPlatformer:
		body.launch_to_height(200.0)
