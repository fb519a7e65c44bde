extends AnimatableBody2D
## Moves at `velocity`, or at what `course` returns for the time since it was set.

var velocity = Vector2.ZERO
var course = null
var _time = 0.0


func _physics_process(delta):
	if course:
		_time += delta
		velocity = course.call(_time)
	if velocity != Vector2.ZERO:
		position += velocity * delta
