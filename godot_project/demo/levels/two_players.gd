extends Node2D
## A race to five stars. The players differ only in `action_suffix` and colour.

const GOAL: int = 5
const COLOURS: Array[String] = ["Orange", "Blue"]

var scores: Array[int] = [0, 0]

@onready var _status: Label = $Hud/Status
@onready var _star: Area2D = $Star
@onready var _places: Array[Node] = $StarPlaces.get_children()


func _ready() -> void:
	_status.text = "First to %d stars wins" % GOAL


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
