extends "rollback.gd"

@export var spawn_point: Vector2
@export var jump_sound: AudioStreamPlayer


func _ready() -> void:
	super()
	# Springs are areas or tiles with the mark `launch_height`, which each step looks for.
	zones_enabled = true
	touched_hazard.connect(_on_touched_hazard)
	jumped.connect(_on_jumped)


# This changes the game, so it runs on repeated ticks too.
func _on_touched_hazard(_source: Node) -> void:
	teleport(spawn_point)


# This is only heard, so it must not.
func _on_jumped(_kind: int) -> void:
	if not resimulating:
		jump_sound.play()
