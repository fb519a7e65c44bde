extends RefCounted
## What the Feel lab can change on a character.

const PRESETS: Array[String] = ["classic", "tight", "floaty", "heavy"]
## Each property with its least and greatest value.
const SLIDERS: Dictionary = {
	coyote_time = [0.0, 0.3],
	jump_buffer_time = [0.0, 0.3],
	speed = [50.0, 500.0],
	acceleration = [200.0, 6000.0],
	friction = [200.0, 6000.0],
	air_control = [0.0, 1.0],
	jump_height = [16.0, 160.0],
	time_to_apex = [0.15, 0.9],
	fall_multiplier = [0.5, 3.0],
}
const WINDOWS: Dictionary = {coyote_time = "Coyote Time", jump_buffer_time = "Jump Buffer"}
## Each property with its value when off and when on.
const SWITCHES: Dictionary = {
	"Jump cut": ["jump_cut", 1.0, 0.5],
	"Apex hang": ["apex_gravity_multiplier", 1.0, 0.5],
	"Fast fall": ["fast_fall_multiplier", 1.0, 1.6],
	"Corners": ["corner_correction", 0.0, 5.0],
	"Step up": ["step_height", 0.0, 6.0],
	"Air jump": ["max_air_jumps", 0, 1],
	"Wall jump": ["wall_jump_enabled", false, true],
	"Dash": ["dash_enabled", false, true],
}


static func apply_preset(character: RustPlatformer, preset_name: String) -> void:
	var scene: PackedScene = load("res://addons/rust_platformer/presets/%s.tscn" % preset_name)
	var preset: Node = scene.instantiate()
	for property: Dictionary in ClassDB.class_get_property_list(&"RustPlatformer", true):
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "controls_enabled":
			character.set(property.name, preset.get(property.name))
	preset.free()


static func step_of(property: String) -> float:
	var greatest: float = SLIDERS[property][1]
	return 0.01 if greatest < 10.0 else snappedf(greatest / 200.0, 1.0)


static func describe(character: RustPlatformer, property: String) -> String:
	var value: float = character.get(property)
	if property in WINDOWS:
		return "%s  %.0f ms" % [WINDOWS[property], value * 1000.0]
	return "%s  %.*f" % [property.capitalize(), 2 if value < 10.0 else 0, value]
