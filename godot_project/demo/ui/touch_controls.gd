extends Node2D
## Buttons for a touch screen. They press Input Map actions, so the character needs no change.

enum Layout { PLATFORMER, BESIDE_PANEL, TOP_DOWN, TWO_PLAYERS, WITH_REWIND, WITH_MAP }

const Screen: GDScript = preload("screen.gd")
const TouchButton: GDScript = preload("touch_button.gd")
const ARROWS: Dictionary = {
	move_left = Vector2.LEFT,
	move_right = Vector2.RIGHT,
	move_up = Vector2.UP,
	move_down = Vector2.DOWN,
}
## From the middle of a pad to each of its arrows.
const SPREAD: float = 42.0


func lay_out(layout: Layout, screen: Screen) -> void:
	_add_command(&"menu", 0, "Menu")
	_add_command(&"restart", 1, "Again")
	if layout in [Layout.WITH_REWIND, Layout.WITH_MAP]:
		_add_command(&"map", 2, "Map")
	var bottom: float = screen.size.y - (10.0 if screen.is_upright else 0.0)
	if layout == Layout.TWO_PLAYERS:
		_add_player("_p1", Vector2(74, bottom - 72.0))
		_add_player("_p2", Vector2(screen.size.x - 74.0, bottom - 72.0))
		return
	var pad: Vector2 = Vector2(74, bottom - 72.0)
	var thumb: Vector2 = Vector2(screen.size.x - 46.0, bottom - 48.0)
	if layout == Layout.BESIDE_PANEL and not screen.is_upright:
		# Above the debug overlay.
		pad.y -= 96.0
	for action: StringName in ARROWS:
		if layout != Layout.BESIDE_PANEL or action != &"move_up":
			_add_held(action, pad + ARROWS[action] * SPREAD)
	if layout == Layout.TOP_DOWN:
		_add_held(&"dash", thumb, 32.0).caption = "Dash"
	else:
		_add_held(&"jump", thumb, 32.0).caption = "Jump"
		_add_held(&"dash", thumb + Vector2(-68, 14)).caption = "Dash"
	if layout == Layout.WITH_REWIND:
		_add_held(&"rewind", thumb + Vector2(12, -68)).caption = "Back"


func _add_player(suffix: String, middle: Vector2) -> void:
	for action: String in ["move_left", "move_right", "move_down"]:
		_add_held(action + suffix, middle + ARROWS[action] * SPREAD)
	_add_held("jump" + suffix, middle + Vector2.UP * SPREAD).caption = "Jump"


func _add_held(action: StringName, middle: Vector2, radius: float = 25.0) -> TouchButton:
	var button: TouchButton = TouchButton.new()
	button.name = action
	button.action = action
	button.passby_press = true
	button.position = middle
	button.radius = radius
	button.arrow = ARROWS.get(action.trim_suffix("_p1").trim_suffix("_p2"), Vector2.ZERO)
	add_child(button)
	return button


## It acts as the finger lifts. One that changes the scene would otherwise be pressed again there.
func _add_command(action: StringName, place: int, caption: String) -> void:
	var button: TouchButton = TouchButton.new()
	button.name = action
	button.caption = caption
	button.position = Vector2(30 + 56 * place, 30)
	button.released.connect(_tap.bind(action), CONNECT_DEFERRED)
	add_child(button)


func _tap(action: StringName) -> void:
	for is_pressed: bool in [true, false]:
		var event: InputEventAction = InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
