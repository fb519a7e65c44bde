extends Node
## Real input events, as a player's devices send them.

const KEYS = {
	left = KEY_LEFT,
	right = KEY_RIGHT,
	up = KEY_UP,
	down = KEY_DOWN,
	jump = KEY_SPACE,
	dash = KEY_X,
}

var _held = {}


## Sends a real key event, for a name in KEYS or a key code.
func hold(key, pressed = true):
	var event = InputEventKey.new()
	event.physical_keycode = KEYS.get(key, key)
	event.keycode = event.physical_keycode
	event.pressed = pressed
	_held[key] = true
	Input.parse_input_event(event)
	Input.flush_buffered_events()


## Sends the events of a real stick.
func lean(direction):
	for axis in [JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y]:
		var event = InputEventJoypadMotion.new()
		event.axis = axis
		event.axis_value = direction[axis]
		Input.parse_input_event(event)
	Input.flush_buffered_events()


func release(key):
	hold(key, false)


func release_all():
	_held.keys().map(release)
	_held.clear()
	lean(Vector2.ZERO)
