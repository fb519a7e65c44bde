extends RustPlatformerMove


func _tick(_delta: float) -> void:
	character.add_modifier("carry", {"speed": 0.5}, 0.05)
	if not is_held():
		finish()
