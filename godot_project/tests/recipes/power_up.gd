extends RustPlatformer


func drink_potion() -> void:
	add_modifier("potion", {"speed": 1.5, "jump_height": 2.0})
	get_tree().create_timer(3.0, false).timeout.connect(remove_modifier.bind("potion"))
