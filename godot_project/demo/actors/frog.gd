extends "enemy.gd"
## Chases the hero from platform to platform within its map's bounds, and then goes home.

## Seconds for the player to react in.
const WARNING_TIME: float = 0.6
const REST_AFTER_STRIKE: float = 1.5

@export var prey: RustPlatformer
@export var territory: RustPlatformerLevelMap

var _is_hunting: bool = false
var _pause: float = 0.0

@onready var _navigator: RustPlatformerNavigator = $Navigator
@onready var _alarm: Label = $Alarm
@onready var _home: Vector2 = global_position


func _ready() -> void:
	_navigator.level_map = _navigator.get_path_to(territory)


func _physics_process(delta: float) -> void:
	var sees_prey: bool = territory.bounds.has_point(territory.to_local(prey.global_position))
	if sees_prey and not _is_hunting:
		_pause_for(WARNING_TIME)
		_alarm.show()
		($Croak as AudioStreamPlayer).play()
	elif _pause > 0.0:
		_pause -= delta
		if _pause <= 0.0:
			_set_off(sees_prey)
	elif _is_hunting and not sees_prey:
		_set_off(false)
	_is_hunting = sees_prey


func _set_off(after_prey: bool) -> void:
	_alarm.hide()
	is_harmless = false
	if after_prey:
		_navigator.target_node = _navigator.get_path_to(prey)
	else:
		_navigator.target_position = _home
	# A touch that began during the pause sends no new signal.
	if ($Touch as Area2D).overlaps_body(prey):
		_on_touched(prey)


func _pause_for(seconds: float) -> void:
	_navigator.stop()
	_pause = seconds
	is_harmless = true


func _on_struck() -> void:
	_pause_for(REST_AFTER_STRIKE)
