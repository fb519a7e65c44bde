extends Panel
## Sliders, switches and presets that retune a character as it plays.
##
## They are placed directly, since Debian's export template logs errors for every Container.

const Feel: GDScript = preload("feel.gd")
const Screen: GDScript = preload("screen.gd")
const TouchTuner: GDScript = preload("touch_tuner.gd")
const BESIDE_GAME: Rect2 = Rect2(424, 0, 216, 360)
const UNDER_GAME: Rect2 = Rect2(0, 360, 360, 280)

@export var character: RustPlatformer
@export var screen: Screen
@export var overlay: CanvasLayer

var _touch_tuner: TouchTuner
var _controls: Array[Control] = []
var _refreshers: Array[Callable] = []


func _ready() -> void:
	screen.shaped.connect(_on_screen_shaped)
	if DisplayServer.is_touchscreen_available():
		_touch_tuner = TouchTuner.new()
		_touch_tuner.character = character
		add_child(_touch_tuner)
	else:
		Feel.PRESETS.map(_add_preset)
		Feel.SLIDERS.keys().map(_add_slider)
		Feel.SWITCHES.keys().map(_add_switch)
	_set_navigable(false)
	apply_preset("tight")


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"tune") and not _touch_tuner:
		_set_navigable(character.controls_enabled)
		get_viewport().set_input_as_handled()


func apply_preset(preset_name: String) -> void:
	Feel.apply_preset(character, preset_name)
	_refresh()


func _on_screen_shaped() -> void:
	var place: Rect2 = UNDER_GAME if screen.is_upright else BESIDE_GAME
	position = place.position
	size = place.size
	overlay.offset.y = Screen.GAME_HEIGHT - screen.size.y
	if _touch_tuner:
		_touch_tuner.lay_out(size.x)


## The same keys cannot steer both the panel and the character. The mouse always works.
func _set_navigable(navigable: bool) -> void:
	character.controls_enabled = not navigable
	for control: Control in _controls:
		control.focus_mode = Control.FOCUS_ALL if navigable else Control.FOCUS_NONE
	if navigable:
		_controls[0].grab_focus()


func _add_preset(preset_name: String) -> void:
	var button: Button = Button.new()
	button.text = preset_name.capitalize()
	button.pressed.connect(apply_preset.bind(preset_name))
	_add(button, Rect2(8 + 51 * Feel.PRESETS.find(preset_name), 8, 47, 18))


func _add_slider(property: String) -> void:
	var label: Label = Label.new()
	label.position = Vector2(8, 34 + 18 * Feel.SLIDERS.keys().find(property))
	add_child(label)
	var slider: HSlider = HSlider.new()
	slider.min_value = Feel.SLIDERS[property][0]
	slider.max_value = Feel.SLIDERS[property][1]
	slider.step = Feel.step_of(property)
	slider.value_changed.connect(_tune.bind(property))
	_add(slider, Rect2(116, label.position.y, 92, 10))
	_refreshers.append(
		func() -> void:
			slider.set_value_no_signal(character.get(property))
			label.text = Feel.describe(character, property)
	)


func _add_switch(title: String) -> void:
	var setting: Array = Feel.SWITCHES[title]
	var box: CheckBox = CheckBox.new()
	box.text = title
	box.toggled.connect(func(on: bool) -> void: _tune(setting[2 if on else 1], setting[0]))
	var row: int = Feel.SWITCHES.keys().find(title)
	_add(box, Rect2(8 + 102 * floori(row / 4.0), 200 + 19 * (row % 4), 98, 15))
	_refreshers.append(
		func() -> void: box.set_pressed_no_signal(character.get(setting[0]) != setting[1])
	)


func _add(control: Control, place: Rect2) -> void:
	add_child(control)
	control.position = place.position
	control.size = place.size
	_controls.append(control)


func _tune(value: Variant, property: String) -> void:
	character.set(property, value)
	_refresh()


func _refresh() -> void:
	for refresher: Callable in _refreshers:
		refresher.call()
