extends RustPlatformerLift


func _ready() -> void:
	auto_step = false


func _rollback_tick(delta: float, tick: int, _is_fresh: bool) -> void:
	time = tick * delta * speed_scale
	step(delta)
