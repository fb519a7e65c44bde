extends RustPlatformerAnimator


func _physics_process(_delta: float) -> void:
	var body: RustPlatformer = get_parent()
	animation_idle = &"teeter" if body.is_at_floor_edge() else &"idle"
