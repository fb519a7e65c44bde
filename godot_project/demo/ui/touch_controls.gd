extends Node2D
## Buttons for a touch screen. They press Input Map actions, so the character needs no change.

enum Layout { PLATFORMER, BESIDE_PANEL, TOP_DOWN, TWO_PLAYERS, WITH_REWIND, WITH_MAP }

const TouchButton: GDScript = preload("touch_button.gd")
const ARROWS: Dictionary = {
	move_left = Vector2.LEFT,
	move_right = Vector2.RIGHT,
	move_up = Vector2.UP,
	move_down = Vector2.DOWN,
}
const PAD: Vector2 = Vector2(68, 294)
## Above the debug overlay.
const HIGH_PAD: Vector2 = Vector2(53, 222)
const THUMB: Vector2 = Vector2(592, 312)
const PANEL_WIDTH: float = 224.0


func lay_out(layout: Layout) -> void:
	var right: Vector2 = Vector2(-PANEL_WIDTH if layout == Layout.BESIDE_PANEL else 0.0, 0.0)
	_add(&"menu", Vector2(24, 24), 18.0).caption = "Menu"
	_add(&"restart", Vector2(76, 24), 18.0).caption = "Again"
	if layout in [Layout.WITH_REWIND, Layout.WITH_MAP]:
		_add(&"map", Vector2(128, 24), 18.0).caption = "Map"
	if layout == Layout.WITH_REWIND:
		_add(&"rewind", THUMB + Vector2(14, -70), 22.0).caption = "Back"
	if layout == Layout.TWO_PLAYERS:
		_add_player("_p1", Vector2(58, 330), 1.0)
		_add_player("_p2", Vector2(582, 330), -1.0)
		return
	for action: StringName in ARROWS:
		if layout != Layout.BESIDE_PANEL:
			_add(action, PAD + ARROWS[action] * 38.0, 22.0).arrow = ARROWS[action]
		elif action != &"move_up":
			_add(action, HIGH_PAD + ARROWS[action] * 31.0, 20.0).arrow = ARROWS[action]
	if layout == Layout.TOP_DOWN:
		_add(&"dash", THUMB, 30.0).caption = "Dash"
	else:
		_add(&"jump", THUMB + right, 30.0).caption = "Jump"
		_add(&"dash", THUMB + right + Vector2(-74, 14), 22.0).caption = "Dash"


func _add_player(suffix: String, middle: Vector2, inward: float) -> void:
	for action: String in ["move_left", "move_right"]:
		_add(action + suffix, middle + ARROWS[action] * 30.0, 22.0).arrow = ARROWS[action]
	_add("jump" + suffix, middle + Vector2(inward * 96.0, 0.0), 22.0).caption = "Jump"


func _add(action: StringName, middle: Vector2, radius: float) -> TouchButton:
	var button: TouchButton = TouchButton.new()
	button.action = action
	button.position = middle
	button.radius = radius
	add_child(button)
	return button
