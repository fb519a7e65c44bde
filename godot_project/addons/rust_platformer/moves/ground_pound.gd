@tool
class_name RustPlatformerGroundPound
extends RustPlatformerMove
## Its button, in the air, stops the character for a moment and then slams it straight down.

signal slammed

@export_range(0, 1, 0.01, "or_greater", "suffix:s") var windup_time: float = 0.2
@export_range(0, 2000, 1, "or_greater", "suffix:px/s") var slam_speed: float = 700.0

var time: float = 0.0


func _init() -> void:
	var defaults: Dictionary = {
		action = &"pound",
		animation = &"pound",
		remembered = PackedStringArray(["time"]),
		interrupted_by = INTERRUPT_MOVES,
	}
	use_defaults(defaults)


func _can_start() -> bool:
	return has_press() and not character.is_on_floor()


func _start() -> void:
	time = 0.0


func _tick(delta: float) -> void:
	if character.is_on_floor():
		finish()
		slammed.emit()
		return
	time += delta
	# The windup may end part of the way through a tick.
	upright_velocity = Vector2.DOWN * slam_speed * clampf((time - windup_time) / delta, 0.0, 1.0)
