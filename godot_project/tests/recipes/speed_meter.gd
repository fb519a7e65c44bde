extends RustPlatformer


func get_share_of_top_speed() -> float:
	return absf(velocity.x) / get_setting_in_effect("speed")
