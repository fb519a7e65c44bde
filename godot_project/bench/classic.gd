extends CharacterBody2D
## The usual tutorial controller: the baseline of the tests and the benchmark.

var coyote_left: float = 0.0
var buffer_left: float = 0.0


func _physics_process(delta: float) -> void:
	var on_floor: bool = is_on_floor()
	coyote_left = 0.1 if on_floor else coyote_left - delta
	buffer_left = 0.1 if Input.is_action_just_pressed(&"jump") else buffer_left - delta
	if not on_floor:
		velocity += get_gravity() * delta * (1.5 if velocity.y > 0.0 else 1.0)
	if coyote_left > 0.0 and buffer_left > 0.0:
		velocity.y = -400.0
		coyote_left = 0.0
		buffer_left = 0.0
	if Input.is_action_just_released(&"jump") and velocity.y < 0.0:
		velocity.y *= 0.5
	var axis: float = Input.get_axis(&"move_left", &"move_right")
	velocity.x = move_toward(velocity.x, axis * 300.0, (1500.0 if axis != 0.0 else 1800.0) * delta)
	move_and_slide()
