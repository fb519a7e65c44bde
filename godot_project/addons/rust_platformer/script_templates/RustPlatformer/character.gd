# meta-name: Character
# meta-description: Reacts to the controller, which reads input and moves the body by itself
# meta-default: true
extends RustPlatformer


func _ready() -> void:
	landed.connect(_on_landed)
	before_move.connect(_on_before_move)


func _on_landed(_impact_speed: float) -> void:
	# Play a sound, or kick up dust.
	pass


func _on_before_move(_delta: float) -> void:
	# Change velocity here to add a force. The node then moves the body for you.
	pass
