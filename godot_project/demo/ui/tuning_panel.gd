extends Panel
## Sliders, switches and presets that retune a character as it plays.
##
## They are placed directly, since Debian's export template logs errors for every Container.

const PRESETS: Array[String] = ["classic", "tight", "floaty", "heavy"]
## Each property with its least and greatest value.
const SLIDERS: Dictionary = {
	speed = [50.0, 500.0],
	acceleration = [200.0, 6000.0],
	friction = [200.0, 6000.0],
	air_control = [0.0, 1.0],
	jump_height = [16.0, 160.0],
	time_to_apex = [0.15, 0.9],
	fall_multiplier = [0.5, 3.0],
}
## Each property with its value when off and when on.
const SWITCHES: Dictionary = {
	"Coyote time": ["coyote_time", 0.0, 0.1],
	"Jump buffer": ["jump_buffer_time", 0.0, 0.1],
	"Jump cut": ["jump_cut", 1.0, 0.5],
	"Apex hang": ["apex_gravity_multiplier", 1.0, 0.5],
	"Fast fall": ["fast_fall_multiplier", 1.0, 1.6],
	"Corners": ["corner_correction", 0.0, 5.0],
	"Step up": ["step_height", 0.0, 6.0],
	"Air jump": ["max_air_jumps", 0, 1],
	"Wall jump": ["wall_jump_enabled", false, true],
	"Dash": ["dash_enabled", false, true],
}

@export var character: RustPlatformer

var _controls: Array[Control] = []
var _refreshers: Array[Callable] = []


func _ready() -> void:
	PRESETS.map(_add_preset)
	SLIDERS.keys().map(_add_slider)
	SWITCHES.keys().map(_add_switch)
	_set_navigable(false)
	apply_preset("tight")


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"tune"):
		_set_navigable(character.controls_enabled)
		get_viewport().set_input_as_handled()


func apply_preset(preset_name: String) -> void:
	var scene: PackedScene = load("res://addons/rust_platformer/presets/%s.tscn" % preset_name)
	var preset: Node = scene.instantiate()
	for property: Dictionary in ClassDB.class_get_property_list(&"RustPlatformer", true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			character.set(property.name, preset.get(property.name))
	preset.free()
	_refresh()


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
	_add(button, Rect2(8 + 51 * PRESETS.find(preset_name), 8, 47, 18))


func _add_slider(property: String) -> void:
	var label: Label = Label.new()
	label.position = Vector2(8, 40 + 21 * SLIDERS.keys().find(property))
	add_child(label)
	var slider: HSlider = HSlider.new()
	slider.min_value = SLIDERS[property][0]
	slider.max_value = SLIDERS[property][1]
	slider.step = 0.01 if slider.max_value < 10.0 else snappedf(slider.max_value / 200.0, 1.0)
	slider.value_changed.connect(_tune.bind(property))
	_add(slider, Rect2(116, label.position.y, 92, 10))
	_refreshers.append(
		func() -> void:
			var value: float = character.get(property)
			slider.set_value_no_signal(value)
			label.text = "%s  %.*f" % [property.capitalize(), 2 if value < 10.0 else 0, value]
	)


func _add_switch(title: String) -> void:
	var setting: Array = SWITCHES[title]
	var box: CheckBox = CheckBox.new()
	box.text = title
	box.toggled.connect(func(on: bool) -> void: _tune(setting[2 if on else 1], setting[0]))
	var row: int = SWITCHES.keys().find(title)
	_add(box, Rect2(8 + 102 * floori(row / 5.0), 198 + 24 * (row % 5), 98, 15))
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
