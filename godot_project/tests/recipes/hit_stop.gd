extends RustPlatformer


func hit(enemy: RustPlatformer) -> void:
	enemy.launch(Vector2(facing * 300.0, -200.0))
	enemy.freeze_motion_for(0.1)
	freeze_motion_for(0.1)
