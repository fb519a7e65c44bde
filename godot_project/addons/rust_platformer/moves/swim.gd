@tool
class_name RustPlatformerSwim
extends RustPlatformerMove
## Swims in any zone marked `water`, and jumps out of it at the surface.

@export var zone_name: StringName = &"water"
@export_range(0, 500, 1, "or_greater", "suffix:px/s") var swim_speed: float = 120.0
## How fast the character drifts down with no direction held. Below 0 it floats up.
@export_range(-100, 100, 1, "suffix:px/s") var sink_speed: float = 20.0
## How quickly the water takes over the speed, as a share of the difference each second.
@export_range(0.1, 20, 0.1) var drag: float = 6.0

## The velocity at the end of the last tick, and the mean that the body was moved at.
var flow: Vector2 = Vector2.ZERO
var mean: Vector2 = Vector2.ZERO


func _init() -> void:
	var defaults: Dictionary = {
		action = &"jump",
		animation = &"swim",
		remembered = PackedStringArray(["flow", "mean"]),
	}
	use_defaults(defaults)


func _can_start() -> bool:
	# A crouch in the shallows would start a swim, which stands the body up out of the water.
	return (
		upright_velocity.y >= 0.0
		and _is_wet(0.0)
		and character.move_state != RustPlatformer.STATE_CROUCH
	)


func _start() -> void:
	flow = upright_velocity
	mean = flow
	character.refill_air_moves()


func _tick(delta: float) -> void:
	if not _is_wet(0.0):
		finish()
	elif has_press() and not get_zone_at(zone_name, get_body_point(Vector2.UP)) and take_press():
		character.force_jump()
	else:
		_swim(delta)


func _swim(delta: float) -> void:
	var velocity: Vector2 = upright_velocity
	for axis: int in 2:
		if absf(velocity[axis] - mean[axis]) > 0.01:
			flow[axis] = velocity[axis]
	var steering: Vector2 = (get_steering() + Vector2.UP * float(is_held())).limit_length()
	var target: Vector2 = steering * swim_speed if steering else Vector2.DOWN * sink_speed
	var kept: float = exp(-drag * delta)
	mean = target + (flow - target) * (1.0 - kept) / (drag * delta)
	flow = target + (flow - target) * kept
	# It rises as far as the surface, and no further.
	while mean.y < 0.0 and is_finite(mean.y) and not _is_wet(-mean.y * delta):
		mean.y = mean.y / 2.0 if mean.y * delta < -0.1 else 0.0
	upright_velocity = mean
	character.facing = int(signf(steering.x))


## Whether the body's middle is in water after rising by `rise` pixels.
func _is_wet(rise: float) -> bool:
	return (
		get_zone_at(zone_name, get_body_point(Vector2.ZERO) + character.up_direction * rise) != null
	)
