extends AnimatableBody2D
## Moves at `velocity`, or at what `course` returns for the time since it was set.

var velocity = Vector2.ZERO
var course = null
## The rotation for the time since it was set.
var turn = null
var _time = 0.0


func _physics_process(delta):
	if course or turn:
		_time += delta
	if course:
		velocity = course.call(_time)
	if turn:
		transform = Transform2D(turn.call(_time), position + velocity * delta)
	elif velocity != Vector2.ZERO:
		position += velocity * delta
