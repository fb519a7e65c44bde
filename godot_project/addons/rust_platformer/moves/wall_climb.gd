@tool
class_name RustPlatformerWallClimb
extends RustPlatformerMove
## Holding its button clings to a wall that is not `slick`. Up and down climb, while stamina lasts.

@export_range(0, 300, 1, "or_greater", "suffix:px/s") var climb_speed: float = 60.0
## Seconds of clinging. The floor gives them back.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var max_stamina: float = 3.0
## The speed away from the wall of a jump off it.
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var jump_push: float = 180.0

var stamina: float = max_stamina


func _init() -> void:
	var defaults: Dictionary = {
		action = &"grab",
		animation = &"climb",
		remembered = PackedStringArray(["stamina"]),
		interrupted_by = INTERRUPT_DASH | INTERRUPT_MOVES,
	}
	use_defaults(defaults)


func _ready() -> void:
	stamina = max_stamina


func _can_start() -> bool:
	if character.is_on_floor():
		stamina = max_stamina
	var is_thrown: bool = upright_velocity.y < -climb_speed
	var wants_to: bool = get_steering().y < 0.0 or not character.is_on_floor()
	return (
		is_held()
		and wants_to
		and stamina > 0.0
		and not is_thrown
		and can_grip_wall(character.facing)
	)


func _tick(delta: float) -> void:
	if not can_grip_wall(character.facing) and upright_velocity.y < 0.0:
		# Over the top, with a hop that puts it on the ledge.
		character.launch_to_height(4.0, true)
		upright_velocity.x = character.facing * climb_speed * 2.0
	elif not (is_held() and stamina > 0.0 and can_grip_wall(character.facing)):
		finish()
	elif take_jump_press():
		character.facing = -character.facing
		upright_velocity.x = character.facing * jump_push
		character.force_jump()
	elif character.is_on_floor() and get_steering().y >= 0.0:
		finish()
	else:
		# It presses on the wall, so that wind does not take it off.
		var climb: float = get_steering().y * climb_speed * minf(stamina / delta, 1.0)
		upright_velocity = Vector2(character.facing * character.speed, climb)
		stamina = maxf(stamina - delta, 0.0)
