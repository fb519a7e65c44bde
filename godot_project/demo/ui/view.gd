extends Camera2D
## Follows its parent within the level. On an upright screen it keeps the game above the controls.

const Screen: GDScript = preload("screen.gd")

@export var screen: Screen
## For a level in which two players must both be seen.
@export var shows_whole_width: bool = false

@onready var _floor: int = limit_bottom


func _ready() -> void:
	screen.shaped.connect(_on_screen_shaped)


func _on_screen_shaped() -> void:
	if shows_whole_width:
		zoom = Vector2.ONE * screen.size.x / (limit_right - limit_left)
	var hidden_height: float = screen.size.y - Screen.GAME_HEIGHT
	limit_bottom = _floor + roundi(hidden_height / zoom.y)
	if shows_whole_width:
		limit_bottom = limit_top + roundi(screen.size.y / zoom.y)
	position.y = hidden_height / 2.0 - 30.0
	force_update_scroll()
	reset_smoothing()
