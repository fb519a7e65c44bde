extends RustPlatformer

@export var big_tuning: RustPlatformerTuning


func grow() -> void:
	shared_tuning = big_tuning
