extends RustPlatformerNavigator
## On the `map` action, shows the level map and plays the hero to the finish. Any control takes over.

const LiftLink: GDScript = preload("../props/lift_link.gd")
const HERO_ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_up", &"move_down", &"jump", &"dash"
]

## Static, so that the bake after a restart has nothing to search again.
static var last_map: RustPlatformerLevelMapData

@export var finish: Node2D
@export var notice: Label

## Whether it has played any part of this run.
var has_played: bool = false
var _is_asked: bool = false
var _ride: LiftLink

@onready var _hero: RustPlatformer = get_parent()
@onready var _map: RustPlatformerLevelMap = get_node(level_map)


func _ready() -> void:
	link_reached.connect(_on_link_reached)
	target_unreachable.connect(hand_back)
	_map.baked.connect(func() -> void: last_map = _map.data)
	_map.data = last_map
	# From the level's start, so that the map is mostly there before it is asked for.
	_map.bake_over_frames()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"map"):
		_map.show_in_game = not _map.show_in_game
		hand_back()
		_is_asked = _map.show_in_game and _hero.controls_enabled
	elif HERO_ACTIONS.any(event.is_action_pressed):
		hand_back()


func _physics_process(_delta: float) -> void:
	var is_baked: bool = _map.bake_progress == 1.0
	if _is_asked and is_baked and not is_navigating():
		has_played = true
		target_position = finish.global_position
	if _map.show_in_game and not is_baked:
		notice.text = "Trying every jump in the level: %d%%" % (_map.bake_progress * 100.0)
	else:
		notice.text = "The navigator is playing. Move to take over." if _is_asked else ""
	notice.visible = not notice.text.is_empty()


func hand_back() -> void:
	_is_asked = false
	stop()
	if _ride:
		_ride.let_go()
	_hero.input_source = RustPlatformer.INPUT_ACTIONS


func _on_link_reached(link: RustPlatformerLink) -> void:
	_ride = link as LiftLink
	_ride.carry(_hero)
