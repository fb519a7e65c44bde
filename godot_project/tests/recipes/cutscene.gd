extends RustPlatformer


func walk_to(x: float) -> void:
	input_source = INPUT_MANUAL
	input_jump = false
	input_move = Vector2(signf(x - global_position.x) * 0.4, 0.0)
	while (x - global_position.x) * input_move.x > 0.0:
		await after_move
	input_source = INPUT_ACTIONS
