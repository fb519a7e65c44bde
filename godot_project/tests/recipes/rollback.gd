extends RustPlatformer

## Has the properties move, jump and dash, which netfox records and sends.
@export var input: Node


func _ready() -> void:
	auto_step = false
	input_source = INPUT_MANUAL


func _rollback_tick(delta: float, _tick: int, _is_fresh: bool) -> void:
	input_move = input.move
	input_jump = input.jump
	input_dash = input.dash
	step(delta)
