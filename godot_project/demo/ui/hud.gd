extends CanvasLayer
## What every level shows over the game, laid out for keys or touch and for the screen's shape.

const Screen: GDScript = preload("screen.gd")
const TouchControls: GDScript = preload("touch_controls.gd")

@export_multiline var controls: String = ""
@export var touch_layout: TouchControls.Layout = TouchControls.Layout.PLATFORMER

var _buttons: TouchControls

@onready var screen: Screen = $Screen
@onready var _engine_font: Font = ThemeDB.fallback_font


func _ready() -> void:
	# The addon's overlays write with the fallback font.
	ThemeDB.fallback_font = ($Controls as Label).theme.default_font
	($Controls as Label).text = controls + "    Menu: Esc (Start)"
	($Controls as Label).visible = not DisplayServer.is_touchscreen_available()


func _exit_tree() -> void:
	ThemeDB.fallback_font = _engine_font


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu"):
		get_tree().change_scene_to_file("res://demo/menu.tscn")
	elif event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()


func _on_screen_shaped() -> void:
	($Tray as Control).visible = screen.is_upright
	# It stands as high as the strip of keys or the buttons allow, to keep clear of the hero.
	var is_crowded: bool = screen.is_upright or DisplayServer.is_touchscreen_available()
	($Notice as Control).position.y = 66.0 if is_crowded else 20.0
	if _buttons:
		_buttons.free()
	if DisplayServer.is_touchscreen_available():
		_buttons = TouchControls.new()
		add_child(_buttons)
		_buttons.lay_out(touch_layout, screen)
