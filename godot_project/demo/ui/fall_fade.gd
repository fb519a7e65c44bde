extends ColorRect
## Marks a fall into a pit, and hides the camera's cut to the checkpoint.

const DURATION: float = 0.45


## Call it once the hero has been put back.
func play() -> void:
	var camera: Camera2D = get_viewport().get_camera_2d()
	camera.force_update_scroll()
	camera.reset_smoothing()
	($Sound as AudioStreamPlayer).play()
	color.a = 1.0
	var fade: Tween = create_tween().set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_IN)
	fade.tween_property(self, ^"color:a", 0.0, DURATION)
