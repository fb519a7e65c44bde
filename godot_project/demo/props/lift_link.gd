extends RustPlatformerLink
## Stands for a lift on the level map, which cannot play what moves, and takes a rider across on it.

## How near the lift's middle must be for a step on or off.
const DOCKED: float = 44.0
## The rider slows down within this distance of where it is going.
const EASING: float = 12.0

@export var lift: Node2D

## Under manual input. It is null again once it is across.
var rider: RustPlatformer


func _physics_process(_delta: float) -> void:
	if rider == null:
		return
	var lift_x: float = to_local(lift.global_position).x
	var rider_x: float = to_local(rider.global_position).x
	var aim: float = rider_x
	if end.x - lift_x < DOCKED and rider_x > lift_x - DOCKED:
		aim = end.x
	elif absf(rider_x - lift_x) < DOCKED:
		aim = lift_x
	rider.input_move.x = clampf((aim - rider_x) / EASING, -1.0, 1.0)
	if rider_x > end.x - EASING:
		rider = null


func is_on_lift(character: RustPlatformer) -> bool:
	var under: KinematicCollision2D = character.move_and_collide(Vector2.DOWN * 2.0, true)
	return character.is_on_floor() and under != null and under.get_collider() == lift
