extends RustPlatformer

@export_range(1, 4) var player: int = 1


func _ready() -> void:
	action_suffix = "_p%d" % player
