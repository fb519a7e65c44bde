extends RustPlatformerNavigator
## On the `map` action, starts the keep again and plays the order that its map has proved.

const Keep: GDScript = preload("../levels/keep.gd")
const Guide: GDScript = preload("guide.gd")

## The steps that are still to play.
var _order: Array[Dictionary] = []

@onready var _keep: Keep = owner
@onready var _map: RustPlatformerLevelMap = get_node(level_map)


func _ready() -> void:
	_keep.progressed.connect(_next_step)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"map") and not is_navigating():
		_play()
	elif event.is_action_pressed(&"map") or Guide.HERO_ACTIONS.any(event.is_action_pressed):
		_order.clear()
		stop()


func _play() -> void:
	_keep.start_again()
	await get_tree().physics_frame
	_order = _map.find_order()
	_set_off()


func _next_step() -> void:
	stop()
	_order.pop_front()
	# By then the room has freed what the hero has taken or opened.
	await get_tree().physics_frame
	_set_off()


func _set_off() -> void:
	if not _order.is_empty():
		_map.bake()
		var path: NodePath = _order[0].node
		var title: String = path.get_name(path.get_name_count() - 1)
		target_node = _keep.room.get_node(title).get_path()
