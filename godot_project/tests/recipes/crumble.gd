extends RustPlatformer


func _physics_process(_delta: float) -> void:
	var tile: TileData = get_tile_underfoot()
	if tile and tile.get_custom_data("crumbles"):
		var layer: TileMapLayer = get_node_underfoot()
		layer.erase_cell(get_cell_underfoot())
