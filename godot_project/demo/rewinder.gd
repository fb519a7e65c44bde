extends Node
## While the action `rewind` is held, each character and lift in the group `rewinds` runs backward.

const MOST_TICKS: int = 600

var _history: Array[Dictionary] = []


func _ready() -> void:
	# After everything else has moved.
	process_physics_priority = 1000


func _physics_process(_delta: float) -> void:
	var is_rewinding: bool = Input.is_action_pressed(&"rewind")
	var moment: Dictionary = {}
	if not is_rewinding:
		_history.append(moment)
	elif not _history.is_empty():
		moment = _history.pop_back()
	if _history.size() > MOST_TICKS:
		_history.pop_front()
	for node: Node in get_tree().get_nodes_in_group(&"rewinds"):
		var state: StringName = &"time" if node is RustPlatformerLift else &"snapshot"
		node.set_physics_process(not is_rewinding)
		if not is_rewinding:
			moment[node.get_instance_id()] = node.get(state)
		elif node.get_instance_id() in moment:
			node.set(state, moment[node.get_instance_id()])
