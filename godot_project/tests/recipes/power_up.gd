extends RustPlatformer


func drink_potion() -> void:
	add_modifier("potion", {"speed": 1.5, "jump_height": 2.0}, 3.0)
