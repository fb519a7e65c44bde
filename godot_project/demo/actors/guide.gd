extends RustPlatformerNavigator
## On the `map` action, shows the level map and plays the hero to the finish.

enum Mode { OFF, GUIDING, LOST }

const HERO_ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_up", &"move_down", &"jump", &"dash", &"rewind"
]
## A player who waits for the map minds that more than a low frame rate.
const WAITING_BUDGET_MS: int = 100
const NOTICES: Dictionary = {
	Mode.OFF: "",
	Mode.GUIDING: "The navigator is playing. Move to take over.",
	Mode.LOST: "The navigator finds no way from here.",
}

## Static, so that the bake after a restart has nothing to search again.
static var last_map: RustPlatformerLevelMapData

@export var finish: Node2D
@export var notice: Label

## Whether it has played any part of this run.
var has_played: bool = false
var _mode: Mode = Mode.OFF

@onready var _hero: RustPlatformer = get_parent()
@onready var _map: RustPlatformerLevelMap = get_node(level_map)
@onready var _usual_budget_ms: int = _map.frame_budget_ms


func _ready() -> void:
	target_unreachable.connect(_give_up)
	_map.baked.connect(_keep_map)
	_map.data = last_map
	# From the level's start, so that the map is mostly there before it is asked for.
	_map.bake_over_frames()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"map"):
		hand_back()
		_map.show_in_game = not _map.show_in_game
		if _map.show_in_game and _hero.controls_enabled:
			_mode = Mode.GUIDING
	elif HERO_ACTIONS.any(event.is_action_pressed):
		hand_back()


func _physics_process(_delta: float) -> void:
	var is_baking: bool = _map.bake_progress < 1.0
	if _mode == Mode.GUIDING and not is_baking:
		_play()
	notice.text = NOTICES[_mode]
	var is_awaited: bool = is_baking and _mode == Mode.GUIDING
	_map.frame_budget_ms = WAITING_BUDGET_MS if is_awaited else _usual_budget_ms
	if is_baking and _map.show_in_game:
		notice.text = "Trying every jump in the level: %d%%" % (_map.bake_progress * 100.0)
	notice.visible = not notice.text.is_empty()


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


func _keep_map() -> void:
	last_map = _map.data
