extends CanvasLayer

const TouchControls: GDScript = preload("touch_controls.gd")

@export_multiline var controls: String = ""
@export var touch_layout: TouchControls.Layout = TouchControls.Layout.PLATFORMER

@onready var _engine_font: Font = ThemeDB.fallback_font


func _ready() -> void:
	# The addon's overlays write with the fallback font.
	ThemeDB.fallback_font = ($Controls as Label).theme.default_font
	if DisplayServer.is_touchscreen_available():
		var buttons: TouchControls = TouchControls.new()
		add_child(buttons)
		buttons.lay_out(touch_layout)
		($Controls as Label).hide()
	else:
		($Controls as Label).text = controls + "    Menu: Esc (Start)"


func _exit_tree() -> void:
	ThemeDB.fallback_font = _engine_font


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu"):
		get_tree().change_scene_to_file("res://demo/menu.tscn")
	elif event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
