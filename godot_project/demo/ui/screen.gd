extends Node
## Gives the sample one of two shapes: wide, or upright with the controls under the game.

## The screen has been turned, or is there for the first time.
signal shaped

const WIDE: Vector2i = Vector2i(640, 360)
const UPRIGHT: Vector2i = Vector2i(360, 640)
## The game is this high in both shapes.
const GAME_HEIGHT: float = 360.0

var is_upright: bool = false
var size: Vector2 = WIDE


func _ready() -> void:
	get_window().size_changed.connect(_fit, CONNECT_DEFERRED)
	_fit.call_deferred(true)


func _fit(is_first: bool = false) -> void:
	if not is_inside_tree():
		return
	var window: Window = get_window()
	var is_tall: bool = window.size.y > window.size.x
	if is_first or is_tall != is_upright:
		is_upright = is_tall
		size = UPRIGHT if is_upright else WIDE
		window.content_scale_size = size
		shaped.emit()
