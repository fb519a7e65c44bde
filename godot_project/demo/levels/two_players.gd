extends Node2D
## A race for a star. The players differ only in `action_suffix` and colour.

var scores: Array[int] = [0, 0]

@onready var _star: Area2D = $Star
@onready var _places: Array[Node] = $StarPlaces.get_children()


func _on_star_body_entered(player: Node2D) -> void:
	scores[player.get_index()] += 1
	($Hud/Status as Label).text = "%d : %d" % scores
	($Star/Chime as AudioStreamPlayer).play()
	var place: Marker2D = _places[(scores[0] + scores[1]) % _places.size()]
	_star.position = place.position
	_star.reset_physics_interpolation()
