extends RustPlatformerNavigator
## A second press of the `map` action starts the keep again, and plays the map's proof.

const Keep: GDScript = preload("../levels/keep.gd")
const Guide: GDScript = preload("guide.gd")
const Proof: GDScript = preload("../maps/proof.gd")
const OFFER: String = "Press Map again to start over and watch the proof."

@export var proof: Proof
@export var notice: Label

## The number of the step that it is playing, or -1.
var _step: int = -1

@onready var _keep: Keep = owner
@onready var _map: RustPlatformerLevelMap = get_node(level_map)


func _ready() -> void:
	_keep.progressed.connect(_next_step)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"map") and not notice.visible:
		_tell(OFFER)
	elif event.is_action_pressed(&"map") and _step < 0:
		_tell(Guide.NOTICES[Guide.Mode.GUIDING])
		_keep.start_again()
		_set_off(0)
	elif event.is_action_pressed(&"map") or Guide.HERO_ACTIONS.any(event.is_action_pressed):
		_hand_back()


func _tell(text: String) -> void:
	notice.text = Guide.worded(text)
	notice.show()


func _hand_back() -> void:
	_step = -1
	notice.hide()
	stop()
	(get_parent() as RustPlatformer).input_source = RustPlatformer.INPUT_ACTIONS


func _next_step() -> void:
	if _step + 1 == proof.targets.size():
		_hand_back()
	elif _step >= 0:
		_set_off(_step + 1)


func _set_off(step: int) -> void:
	stop()
	_step = step
	# By then the room has freed what the hero has taken or opened.
	await get_tree().physics_frame
	if _step == step:
		_map.data = proof.maps[step]
		target_node = _keep.room.get_node(proof.targets[step]).get_path()
