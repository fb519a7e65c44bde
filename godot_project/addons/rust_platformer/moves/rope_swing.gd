@tool
class_name RustPlatformerRopeSwing
extends RustPlatformerMove
## In the air, catches an Area2D marked `rope` and swings from that area's origin. Left and right
## pump, jump leaps off, and down lets go.

const LONGEST_STEP: float = 1.0 / 240.0
## A body put further than this off the rope's arc has let go, and is not pulled back.
const SLACK: float = 32.0

@export var zone_name: StringName = &"rope"
## How hard left and right push the swing.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s²") var pump: float = 250.0

var anchor: Vector2 = Vector2.ZERO
var length: float = 0.0
## In radians a second.
var spin: float = 0.0
## A rope that was let go of is not caught again until the character is clear of it.
var is_clear: bool = true


func _init() -> void:
	var defaults: Dictionary = {
		action = &"jump",
		animation = &"swing",
		remembered = PackedStringArray(["anchor", "length", "spin", "is_clear"]),
		interrupted_by = INTERRUPT_DASH,
	}
	use_defaults(defaults)


func _can_start() -> bool:
	var rope: Node2D = get_zone_at(zone_name, get_body_point(Vector2.ZERO))
	is_clear = is_clear or not rope
	if rope:
		anchor = rope.global_position
	return rope and is_clear and not character.is_on_floor() and get_steering().y < 0.5


func _start() -> void:
	var arm: Vector2 = get_body_point(Vector2.ZERO) - anchor
	length = maxf(arm.length(), 8.0)
	spin = arm.cross(character.velocity) / (length * length)
	is_clear = false
	character.refill_air_moves()


func _tick(delta: float) -> void:
	var is_off_rope: bool = absf(get_body_point(Vector2.ZERO).distance_to(anchor) - length) > SLACK
	if take_press():
		character.force_jump()
	elif get_steering().y >= 0.5 or character.is_on_floor() or is_off_rope:
		finish()
	else:
		_swing(delta)


func _swing(delta: float) -> void:
	if character.get_slide_collision_count() > 0:
		spin = 0.0
	var middle: Vector2 = get_body_point(Vector2.ZERO)
	var arm: Vector2 = (middle - anchor).normalized()
	var right: Vector2 = -character.up_direction.orthogonal()
	var pull: Vector2 = character.get_gravity() + right * get_steering().x * pump
	# In steps of one length, so that every tick rate swings alike.
	var steps: int = maxi(roundi(delta / LONGEST_STEP), 1)
	for step: int in steps:
		spin += arm.cross(pull) / length * delta / steps
		arm = arm.rotated(spin * delta / steps)
	character.velocity = (anchor + arm * length - middle) / delta
	character.facing = int(signf(get_steering().x))
