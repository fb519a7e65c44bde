extends RustPlatformer


func hurt(from: Vector2) -> void:
	var away: float = signf(global_position.x - from.x)
	launch(Vector2(away * 500.0, -250.0), 0.25)
	add_modifier("knockback", {"friction": 0.0}, 0.25)
