extends RustPlatformer

@export var glide_speed: float = 60.0


func _ready() -> void:
	before_move.connect(_glide)


func _glide(_delta: float) -> void:
	if input_jump and move_state == STATE_FALL:
		velocity.y = minf(velocity.y, glide_speed)
