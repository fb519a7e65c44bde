# meta-name: Move
# meta-description: Owns the character's body while its button is held
# meta-default: true
extends RustPlatformerMove


func _can_start() -> bool:
	# Name the button under Action, in the Inspector.
	return has_press()


func _tick(_delta: float) -> void:
	character.velocity = get_steering() * 200.0
	if not is_held():
		finish()
