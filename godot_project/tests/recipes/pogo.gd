extends RustPlatformer


func _ready() -> void:
	landed.connect(_on_landed)


func _on_landed(_impact_speed: float) -> void:
	if input_move.y > 0.5:
		launch_to_height(120.0)
