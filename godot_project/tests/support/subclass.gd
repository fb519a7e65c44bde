extends RustPlatformer
## A game's script at its most intrusive: it reads the node from inside the engine's move.

var was_readied = false
var script_ticks = 0
var moves_heard = 0


func _ready():
	was_readied = true
	set_notify_local_transform(true)


func _physics_process(_delta):
	script_ticks += 1


func _notification(what):
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and move_state >= 0:
		moves_heard += 1
