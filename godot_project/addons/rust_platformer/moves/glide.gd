@tool
class_name RustPlatformerGlide
extends RustPlatformerMove
## Holding jump while falling slows the fall, once any air jumps are used up.

@export_range(0, 300, 1, "or_greater", "suffix:px/s") var fall_speed: float = 50.0


func _init() -> void:
	action = &"jump"
	animation = &"glide"
	keeps_steering = true
	interrupted_by = INTERRUPT_DASH | INTERRUPT_GRABS | INTERRUPT_MOVES


func _can_start() -> bool:
	# A fresh press is left to the character, for a coyote, wall or buffered jump.
	var is_falling: bool = character.move_state == character.STATE_FALL
	return is_falling and is_held() and character.air_jumps_left == 0 and not has_press()


func _tick(_delta: float) -> void:
	if character.is_on_floor() or not is_held():
		finish()
	else:
		upright_velocity.y = fall_speed
