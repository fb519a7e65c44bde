extends RustPlatformer


func flip_gravity() -> void:
	own_gravity_enabled = true
	up_direction = -up_direction
