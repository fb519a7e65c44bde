extends AnimatableBody2D
## Swings between where it was placed and `travel` from there.

@export var travel: Vector2 = Vector2(96, 0)
@export var period: float = 5.0

var _time: float = 0.0

@onready var _start: Vector2 = position


func _physics_process(delta: float) -> void:
	_time += delta
	position = _start + travel * (0.5 - 0.5 * cos(_time * TAU / period))
