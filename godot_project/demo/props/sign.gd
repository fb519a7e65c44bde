extends Sprite2D
## Its text is shown by ui/sign_panel.gd while the hero is near.

const LIT: Color = Color(1.35, 1.35, 1.2)

@export_multiline var text: String = ""
## For a touch screen, where `text` names keys.
@export_multiline var touch_text: String = ""


func get_wording() -> String:
	return touch_text if touch_text and DisplayServer.is_touchscreen_available() else text


func mark(is_read: bool) -> void:
	self_modulate = LIT if is_read else Color.WHITE
