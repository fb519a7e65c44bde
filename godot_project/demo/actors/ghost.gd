extends RustPlatformer
## Records the hero's input, and replays that of the last run.
##
## Input alone cannot repeat what crates and enemies did, so a snapshot now and then keeps the
## replay on course.

const TICKS_BETWEEN_SNAPSHOTS: int = 30

## Static, so that it outlives a restart of the level.
static var last_run: Array[Dictionary] = []

@export var hero: RustPlatformer

var _this_run: Array[Dictionary] = []
var _tick: int = 0
var _disturbed: bool = false

@onready var _replay: Array[Dictionary] = last_run


func _ready() -> void:
	hero.after_move.connect(_record)
	hero.launched.connect(note_disturbance)
	after_move.connect(_keep_on_course)


func _physics_process(_delta: float) -> void:
	visible = _tick < _replay.size()
	auto_step = visible
	if visible:
		input_move = _replay[_tick].move
		input_jump = _replay[_tick].jump
		input_dash = _replay[_tick].dash


func keep_this_run() -> void:
	last_run = _this_run.duplicate()


func note_disturbance() -> void:
	_disturbed = true


func _record(_delta: float) -> void:
	var entry: Dictionary = {move = hero.input_move, jump = hero.input_jump, dash = hero.input_dash}
	if _disturbed or _this_run.size() % TICKS_BETWEEN_SNAPSHOTS == 0:
		entry.snapshot = hero.snapshot
	_disturbed = false
	_this_run.append(entry)


func _keep_on_course(_delta: float) -> void:
	if "snapshot" in _replay[_tick]:
		snapshot = _replay[_tick].snapshot
	_tick += 1
