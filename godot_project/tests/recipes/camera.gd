extends Camera2D

@export var look_ahead: float = 48.0

@onready var _character: RustPlatformer = get_parent()


func _init() -> void:
	process_callback = CAMERA2D_PROCESS_PHYSICS
	position_smoothing_enabled = true


func _physics_process(_delta: float) -> void:
	position.x = _character.facing * look_ahead


func cut() -> void:
	reset_smoothing()
	reset_physics_interpolation()
