extends RustPlatformerMove

var fuel: float = 1.0


func _can_start() -> bool:
	fuel = 1.0 if character.is_on_floor() else fuel
	return is_held() and fuel > 0.0


func _tick(delta: float) -> void:
	character.velocity.y = -150.0
	fuel -= delta
	if fuel <= 0.0 or not is_held():
		finish()
