extends RustPlatformerLink
## Stands for a lift on the level map, which cannot play what moves, and takes a rider across on it.

## How near to the link's end the lift's middle must be for a step on or off.
const DOCKED: float = 44.0
## The rider walks at full speed from this far away.
const EASING: float = 8.0

@export var lift: Node2D

var _rider: RustPlatformer


## The navigator keeps its hands off until the rider stands on the far side.
func _physics_process(_delta: float) -> void:
	if _rider == null:
		return
	var lift_x: float = to_local(lift.global_position).x
	var rider_x: float = to_local(_rider.global_position).x
	var is_aboard: bool = absf(rider_x - lift_x) < DOCKED
	if is_aboard:
		var aim: float = end.x if end.x - lift_x < DOCKED else lift_x
		_rider.input_move.x = clampf((aim - rider_x) / EASING, -1.0, 1.0)
	if rider_x > end.x - EASING:
		let_go()


func carry(rider: RustPlatformer) -> void:
	_rider = rider


func let_go() -> void:
	_rider = null
