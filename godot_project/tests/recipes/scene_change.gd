extends RustPlatformer

static var _carried: PackedByteArray
static var _entrance: NodePath


func _ready() -> void:
	if not _carried.is_empty():
		snapshot = _carried
		_carried = PackedByteArray()
		var entrance: Node2D = owner.get_node(_entrance)
		teleport(entrance.global_position, true)


func leave_for(scene_path: String, entrance: NodePath) -> void:
	_carried = snapshot
	_entrance = entrance
	get_tree().change_scene_to_file.call_deferred(scene_path)
