extends Area2D

signal collected


func _on_body_entered(_hero: Node2D) -> void:
	set_deferred(&"monitoring", false)
	($Sound as AudioStreamPlayer).play()
	var rise: Tween = create_tween().set_parallel().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	rise.tween_property($Sprite2D, ^"position:y", -20.0, 0.3)
	rise.tween_property($Sprite2D, ^"modulate:a", 0.0, 0.3)
	rise.chain().tween_callback(queue_free)
	collected.emit()
