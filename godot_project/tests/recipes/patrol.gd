extends RustPlatformer


func _ready() -> void:
	input_source = INPUT_MANUAL


func _physics_process(_delta: float) -> void:
	var is_at_wall: bool = is_on_wall() and get_wall_normal().x * facing < 0.0
	if is_at_wall or is_at_floor_edge():
		facing = -facing
	input_move.x = facing * 0.3
