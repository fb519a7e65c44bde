extends Label
## Shows the text of the sign nearest to `reader`, at the foot of the screen, clear of the action.

const Sign: GDScript = preload("../props/sign.gd")
const READING_DISTANCE: float = 72.0
## A longer line would not fit an upright screen, or between the buttons of a wide one.
const LONGEST_LINE: int = 48

@export var reader: Node2D

var _shown: Sign


func _process(_delta: float) -> void:
	var nearest: Sign = _nearest_sign()
	if nearest == _shown:
		return
	if _shown:
		_shown.mark(false)
	_shown = nearest
	visible = nearest != null
	if nearest:
		nearest.mark(true)
		text = _in_lines(nearest.get_wording())


func _nearest_sign() -> Sign:
	var nearest: Sign = null
	var least: float = READING_DISTANCE
	for post: Sign in get_tree().get_nodes_in_group(&"signs"):
		var distance: float = post.global_position.distance_to(reader.global_position)
		if distance < least:
			nearest = post
			least = distance
	return nearest


func _in_lines(wording: String) -> String:
	if wording.length() <= LONGEST_LINE:
		return wording
	var gap: int = wording.find(" ", floori(wording.length() / 2.0))
	return wording.left(gap) + "\n" + wording.substr(gap + 1)
