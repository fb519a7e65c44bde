extends RustPlatformer


func enter(state: StringName) -> void:
	controls_enabled = state == &"free"
	if state == &"stunned":
		cancel_move()
