extends RustPlatformer


func get_footstep_sound() -> String:
	var tile: TileData = get_tile_underfoot()
	return tile.get_custom_data("sound") if tile else "stone"
