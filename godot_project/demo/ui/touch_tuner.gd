extends Control
## The Feel lab's panel for fingers: one large slider, for one setting at a time.
##
## Godot's own controls follow only the first finger, and a player steers with another.

const Feel: GDScript = preload("feel.gd")
const TouchButton: GDScript = preload("touch_button.gd")
const ORANGE: Color = Color(0.91, 0.455, 0.23)
const KNOB_RADIUS: float = 25.0

var character: RustPlatformer
## The knob's middle goes along this.
var track: Rect2
var _titles: Array = Feel.SLIDERS.keys() + Feel.SWITCHES.keys()
var _chosen: int = 0
var _preset: int = Feel.PRESETS.find("tight")
var _finger: int = -1

@onready var _presets: TouchButton = _add_button("Preset", _next_preset)
@onready var _back: TouchButton = _add_button("Back", _choose.bind(-1))
@onready var _next: TouchButton = _add_button("Next", _choose.bind(1))


func _input(event: InputEvent) -> void:
	var local: InputEvent = make_input_local(event)
	var touch: InputEventScreenTouch = local as InputEventScreenTouch
	var drag: InputEventScreenDrag = local as InputEventScreenDrag
	if touch and touch.pressed and track.grow(KNOB_RADIUS).has_point(touch.position):
		_finger = touch.index
		_slide_to(touch.position.x)
	elif touch and touch.index == _finger:
		_finger = -1
	elif drag and drag.index == _finger:
		_slide_to(drag.position.x)


func _draw() -> void:
	var title: String = _titles[_chosen]
	var text: String
	var share: float
	if title in Feel.SLIDERS:
		text = Feel.describe(character, title)
		share = inverse_lerp(Feel.SLIDERS[title][0], Feel.SLIDERS[title][1], character.get(title))
	else:
		share = float(character.get(Feel.SWITCHES[title][0]) != Feel.SWITCHES[title][1])
		text = "%s  %s" % [title, "on" if share else "off"]
	text = "%s:  %s" % [Feel.PRESETS[_preset].capitalize(), text]
	var start: Vector2 = Vector2(track.position.x - KNOB_RADIUS, track.position.y - 30.0)
	var width: float = track.size.x + 2.0 * KNOB_RADIUS
	draw_string(
		TouchButton.FONT, start, text, HORIZONTAL_ALIGNMENT_CENTER, width, 10, TouchButton.INK
	)
	var knob: Vector2 = track.position.lerp(track.end, clampf(share, 0.0, 1.0))
	draw_line(track.position, track.end, TouchButton.SHADE, 8.0)
	draw_line(track.position, knob, ORANGE, 8.0)
	draw_circle(knob, KNOB_RADIUS * 0.7, TouchButton.INK)


func lay_out(width: float) -> void:
	_presets.position = Vector2(36, 30)
	_back.position = Vector2(width - 92.0, 30)
	_next.position = Vector2(width - 36.0, 30)
	track = Rect2(36, 100, width - 72.0, 0)
	queue_redraw()


func _add_button(caption: String, action: Callable) -> TouchButton:
	var button: TouchButton = TouchButton.new()
	button.name = caption
	button.caption = caption
	button.pressed.connect(action)
	button.pressed.connect(queue_redraw)
	add_child(button)
	return button


func _next_preset() -> void:
	_preset = (_preset + 1) % Feel.PRESETS.size()
	Feel.apply_preset(character, Feel.PRESETS[_preset])


func _choose(way: int) -> void:
	_chosen = posmod(_chosen + way, _titles.size())


func _slide_to(x: float) -> void:
	var title: String = _titles[_chosen]
	var share: float = clampf(inverse_lerp(track.position.x, track.end.x, x), 0.0, 1.0)
	if title in Feel.SLIDERS:
		var value: float = lerpf(Feel.SLIDERS[title][0], Feel.SLIDERS[title][1], share)
		character.set(title, snappedf(value, Feel.step_of(title)))
	else:
		character.set(Feel.SWITCHES[title][0], Feel.SWITCHES[title][2 if share > 0.5 else 1])
	queue_redraw()
