extends RustPlatformerNavigator
## The `map` action shows the level map. A second press has the navigator play to the finish.

enum Mode { OFF, SHOWING, GUIDING, LOST }

const HERO_ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_up", &"move_down", &"jump", &"dash", &"rewind"
]
const NOTICES: Dictionary = {
	Mode.OFF: "",
	Mode.SHOWING: "This is the level's map. Press Map again to watch it play.",
	Mode.GUIDING: "The navigator is playing. Move to take over.",
	Mode.LOST: "The navigator finds no way from here.",
}

@export var finish: Node2D
@export var notice: Label

## Whether it has played any part of this run.
var has_played: bool = false
var _mode: Mode = Mode.OFF

@onready var _hero: RustPlatformer = get_parent()
@onready var _map: RustPlatformerLevelMap = get_node(level_map)


func _ready() -> void:
	target_unreachable.connect(_give_up)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"map") and _mode == Mode.SHOWING and _hero.controls_enabled:
		_mode = Mode.GUIDING
	elif event.is_action_pressed(&"map"):
		hand_back()
		_map.show_in_game = not _map.show_in_game
		_mode = Mode.SHOWING if _map.show_in_game else Mode.OFF
	elif HERO_ACTIONS.any(event.is_action_pressed):
		hand_back()


func _physics_process(_delta: float) -> void:
	if _mode == Mode.GUIDING:
		_play()
	notice.text = worded(NOTICES[_mode])
	notice.visible = _mode != Mode.OFF


## Names the key in place of the button, where there is no touch screen.
static func worded(text: String) -> String:
	return (
		text if DisplayServer.is_touchscreen_available() else text.replace("Map again", "M again")
	)


## The map stays up, for the player to follow.
func hand_back() -> void:
	_mode = Mode.OFF
	stop()
	_hero.input_source = RustPlatformer.INPUT_ACTIONS


func _play() -> void:
	has_played = true
	if not is_navigating():
		target_position = finish.global_position


func _give_up() -> void:
	hand_back()
	_mode = Mode.LOST
