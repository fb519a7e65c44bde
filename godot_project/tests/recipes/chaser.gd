extends RustPlatformer

@export var level_map: RustPlatformerLevelMap
@export var prey: Node2D
@export var territory: float = 400.0

@onready var _navigator: RustPlatformerNavigator = $RustPlatformerNavigator
@onready var _home: Vector2 = global_position


func _ready() -> void:
	input_source = INPUT_MANUAL
	_navigator.level_map = level_map.get_path()


func _physics_process(_delta: float) -> void:
	var is_near: bool = prey.global_position.distance_to(_home) < territory
	var is_chasing: bool = not _navigator.target_node.is_empty()
	if is_near and not is_chasing:
		_navigator.target_node = prey.get_path()
	elif is_chasing and not is_near:
		_navigator.target_position = _home
