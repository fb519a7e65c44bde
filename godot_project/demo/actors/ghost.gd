extends RustPlatformer
## Records the hero's input, and replays that of the best run so far.
##
## Input alone cannot repeat what crates and enemies did, so a snapshot now and then keeps the
## replay on course.

const TICKS_BETWEEN_SNAPSHOTS: int = 30

## These are static, so that they outlive a restart of the level.
static var best_run: Array[Dictionary] = []
## Its time, which is infinite for a run that did not get to the finish.
static var best_time: float = INF
## How far right it got.
static var best_distance: float = -INF

@export var hero: RustPlatformer

var _this_run: Array[Dictionary] = []
var _distance: float = -INF
var _tick: int = 0
var _disturbed: bool = false

@onready var _replay: Array[Dictionary] = best_run


func _ready() -> void:
	hero.after_move.connect(_record)
	hero.launched.connect(note_disturbance)
	after_move.connect(_keep_on_course)


func _physics_process(_delta: float) -> void:
	auto_step = _tick < _replay.size()
	# One that has finished waits at the flag.
	visible = auto_step or (_tick > 0 and best_time < INF)
	if auto_step:
		input_move = _replay[_tick].move
		input_jump = _replay[_tick].jump
		input_dash = _replay[_tick].dash


static func forget() -> void:
	best_run = []
	best_time = INF
	best_distance = -INF


## Ends the recording, and keeps it if it is quicker than the best, or else has come further.
func end_run(time: float) -> void:
	hero.after_move.disconnect(_record)
	if time < best_time or (best_time == INF and _distance > best_distance):
		best_run = _this_run
		best_time = time
		best_distance = _distance
		if not _this_run.is_empty() and hero.is_inside_tree():
			_this_run[-1].snapshot = hero.snapshot


func note_disturbance() -> void:
	_disturbed = true


func _record(_delta: float) -> void:
	var entry: Dictionary = {move = hero.input_move, jump = hero.input_jump, dash = hero.input_dash}
	if _disturbed or _this_run.size() % TICKS_BETWEEN_SNAPSHOTS == 0:
		entry.snapshot = hero.snapshot
	_disturbed = false
	_distance = maxf(_distance, hero.position.x)
	_this_run.append(entry)


func _keep_on_course(_delta: float) -> void:
	if "snapshot" in _replay[_tick]:
		snapshot = _replay[_tick].snapshot
	_tick += 1
	if _tick == _replay.size():
		teleport(global_position)
