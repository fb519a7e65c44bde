@tool
class_name RustPlatformerSlide
extends RustPlatformerMove
## Down, while running, slides along the floor with a low collider. Jump jumps out of it.

## The character must be running this fast.
@export_range(0, 500, 1, "or_greater", "suffix:px/s") var least_speed: float = 100.0
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var start_speed: float = 380.0
@export_range(0, 3000, 1, "or_greater", "suffix:px/s²") var braking: float = 600.0

var speed: float = 0.0
var was_down: bool = false


func _init() -> void:
	var defaults: Dictionary = {
		animation = &"slide",
		remembered = PackedStringArray(["speed", "was_down"]),
		keeps_gravity = true,
		keeps_jumping = true,
		interrupted_by = INTERRUPT_DASH | INTERRUPT_MOVES,
		collider_height = 14.0,
	}
	use_defaults(defaults)


func _can_start() -> bool:
	var is_new_press: bool = get_steering().y >= 0.5 and not was_down
	was_down = get_steering().y >= 0.5
	var is_fast: bool = upright_velocity.x * character.facing >= least_speed
	return is_new_press and is_fast and character.is_on_floor()


func _start() -> void:
	speed = maxf(start_speed, absf(upright_velocity.x))


func _tick(delta: float) -> void:
	if speed == 0.0 or upright_velocity.x == 0.0 or not character.is_on_floor():
		finish()
		return
	var before: float = speed
	speed = move_toward(speed, 0.0, braking * delta)
	# The mean over the tick, so that every tick rate slides as far.
	upright_velocity.x = character.facing * (before + speed) / 2.0
