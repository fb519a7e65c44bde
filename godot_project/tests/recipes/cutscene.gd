extends RustPlatformer


func begin_cutscene() -> void:
	controls_enabled = true
	input_source = INPUT_MANUAL
	input_move = Vector2.ZERO
	input_jump = false


func walk_to(x: float) -> void:
	input_move.x = signf(x - global_position.x) * 0.4
	while (x - global_position.x) * input_move.x > 0.0:
		await after_move
		if is_on_wall() and get_wall_normal().x * input_move.x < 0.0:
			break
	input_move.x = 0.0


func end_cutscene() -> void:
	input_source = INPUT_ACTIONS
