extends Node2D
## A race to five stars. The players differ only in `action_suffix` and colour.

const Screen: GDScript = preload("../ui/screen.gd")
const GOAL: int = 5
const COLOURS: Array[String] = ["Orange", "Blue"]

var scores: Array[int] = [0, 0]

@onready var _status: Label = $Hud/Status
@onready var _star: Area2D = $Star
@onready var _places: Array[Node] = $StarPlaces.get_children()


func _ready() -> void:
	($Hud/Screen as Screen).shaped.connect(_on_screen_shaped)
	_status.text = "First to %d stars wins" % GOAL
	# The view never moves, and a zoom would shift these layers.
	for layer: Parallax2D in $Backdrop.get_children():
		layer.ignore_camera_scroll = true


func _on_screen_shaped() -> void:
	_status.position.y = 240.0 if ($Hud/Screen as Screen).is_upright else 24.0


func _on_star_body_entered(player: Node2D) -> void:
	scores[player.get_index()] += 1
	_status.text = "%d : %d" % scores
	($Star/Chime as AudioStreamPlayer).play()
	if GOAL in scores:
		var key: String = "Again" if DisplayServer.is_touchscreen_available() else "R or (Y)"
		_status.text += "\n%s wins! Press %s for a rematch." % [COLOURS[player.get_index()], key]
		_star.hide()
		_star.body_entered.disconnect(_on_star_body_entered)
		return
	var place: Marker2D = _places[(scores[0] + scores[1]) % _places.size()]
	_star.position = place.position
	_star.reset_physics_interpolation()
