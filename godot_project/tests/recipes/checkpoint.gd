extends RustPlatformer

@onready var checkpoint: Vector2 = global_position


func _physics_process(_delta: float) -> void:
	if global_position.y > 1000.0:
		teleport(checkpoint)
