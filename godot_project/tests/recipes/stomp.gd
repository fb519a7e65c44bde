extends Area2D


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node2D) -> void:
	if body is RustPlatformer and body != get_parent() and body.velocity.y > 0.0:
		body.force_jump()
