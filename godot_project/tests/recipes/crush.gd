extends RustPlatformer


func _ready() -> void:
	crushed.connect(teleport.bind(global_position))
