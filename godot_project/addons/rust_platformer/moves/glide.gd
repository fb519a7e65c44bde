@tool
class_name RustPlatformerGlide
extends RustPlatformerMove
## Holding jump while falling slows the fall. A new press still jumps wherever it would.

@export_range(0, 300, 1, "or_greater", "suffix:px/s") var fall_speed: float = 50.0


func _init() -> void:
	var defaults: Dictionary = {
		action = &"jump",
		animation = &"glide",
		keeps_steering = true,
		keeps_jumping = true,
		interrupted_by = INTERRUPT_DASH | INTERRUPT_GRABS | INTERRUPT_MOVES,
	}
	use_defaults(defaults)


func _can_start() -> bool:
	return character.move_state == character.STATE_FALL and is_held()


func _tick(_delta: float) -> void:
	if character.is_on_floor() or not is_held():
		finish()
	else:
		upright_velocity.y = fall_speed
