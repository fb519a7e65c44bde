extends RustPlatformer

@export var target: Node2D


func _ready() -> void:
	input_source = INPUT_MANUAL


func _physics_process(_delta: float) -> void:
	input_move.x = clampf((target.global_position.x - global_position.x) / 50.0, -1.0, 1.0)
	input_jump = is_on_wall() if is_on_floor() else velocity.y < 0.0
