extends RustPlatformer

@export var target: Node2D


func _ready() -> void:
	input_source = INPUT_MANUAL


func _physics_process(_delta: float) -> void:
	input_move.x = clampf((target.global_position.x - global_position.x) / 50.0, -1.0, 1.0)
	var at_pit: bool = not test_move(global_transform.translated(input_move * 16.0), Vector2(0, 64))
	input_jump = (is_on_wall() or at_pit) if is_on_floor() else velocity.y < 0.0
