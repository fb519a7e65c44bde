extends RustPlatformer


func _ready() -> void:
	input_source = INPUT_MANUAL
	input_move.x = 0.3


func _physics_process(_delta: float) -> void:
	var ahead: Transform2D = global_transform.translated(Vector2(signf(input_move.x) * 16.0, 0.0))
	var at_pit: bool = not test_move(ahead, Vector2(0.0, 24.0), null, 0.08, true)
	var at_wall: bool = is_on_wall() and get_wall_normal().x * input_move.x < 0.0
	if is_on_floor() and (at_pit or at_wall):
		input_move.x = -input_move.x
