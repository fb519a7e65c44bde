extends RustPlatformer


func _ready() -> void:
	head_bumped.connect(_on_head_bumped)


func _on_head_bumped(collider: Node, cell: Vector2i) -> void:
	if collider is TileMapLayer:
		collider.erase_cell(cell)
