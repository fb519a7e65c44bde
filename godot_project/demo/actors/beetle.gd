extends "enemy.gd"
## An enemy: the same node as the hero, under manual input.

@export var direction: float = -1.0


func _physics_process(_delta: float) -> void:
	var ahead: Transform2D = global_transform.translated(Vector2(direction * 16.0, 0.0))
	var at_edge: bool = is_on_floor() and not test_move(ahead, Vector2(0.0, 4.0))
	if at_edge or (is_on_wall() and get_wall_normal().x * direction < 0.0):
		direction = -direction
	input_move.x = direction
