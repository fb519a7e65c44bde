extends RustPlatformerMove

signal fired(direction: int)


func _start() -> void:
	if not character.resimulating:
		fired.emit(character.facing)
