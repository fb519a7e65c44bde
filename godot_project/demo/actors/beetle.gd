extends "enemy.gd"
## An enemy: the same node as the hero, under manual input. It goes by `facing`, which rewinds.


func _ready() -> void:
	facing = -1


func _physics_process(_delta: float) -> void:
	var ahead: Transform2D = global_transform.translated(Vector2(facing * 16.0, 0.0))
	var at_edge: bool = is_on_floor() and not test_move(ahead, Vector2(0.0, 4.0))
	var is_blocked: bool = at_edge or (is_on_wall() and get_wall_normal().x * facing < 0.0)
	input_move.x = -facing if is_blocked else facing
