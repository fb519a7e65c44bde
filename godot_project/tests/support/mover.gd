extends Node
## Moves a floor in one of the ways that games do. `path` gives its transform, in its parent, for
## the time since `start()`.

const WAYS = [
	"physics frame",
	"no sync",
	"drawn frames",
	"network tick",
	"static",
	"static on drawn frames",
	"character",
	"frozen",
	"parent",
	"remote",
]
## The seconds between two network ticks.
const NETWORK_TICK = 1.0 / 30.0

var way
var body
var path
var time = 0.0
var _driven
var _waited = 0.0


## Builds a floor of the class that `way` needs, and adds it and this node to the level.
func _init(level, moving_way, rect, options = {}):
	way = moving_way
	process_physics_priority = -100
	body = level.box(rect, options, _new_body())
	_driven = body
	if way in ["parent", "remote"]:
		_driven = Node2D.new() if way == "parent" else RemoteTransform2D.new()
		_driven.position = body.position
		level.add_child(_driven)
	if way == "parent":
		body.reparent(_driven)
	elif way == "remote":
		_driven.remote_path = _driven.get_path_to(body)
	level.add_child(self)


func _process(delta):
	if "drawn frames" in way:
		_advance(delta)


func _physics_process(delta):
	_waited += delta
	if "drawn frames" not in way and (way != "network tick" or _waited > NETWORK_TICK - 0.0001):
		_advance(_waited)
		_waited = 0.0


## `course` gives the offset from where the floor is now, and `turn` its rotation, for a time.
func start(course, turn = func(_time): return 0.0):
	var origin = _driven.position
	path = func(at): return Transform2D(turn.call(at), origin + course.call(at))


## Where the physics server has the floor, which is what a body stands on.
func solid_transform():
	return PhysicsServer2D.body_get_state(body.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)


func _advance(delta):
	if path:
		time += delta
		_driven.transform = path.call(time)


func _new_body():
	if way.begins_with("static"):
		return StaticBody2D.new()
	if way == "character":
		return CharacterBody2D.new()
	if way == "frozen":
		var frozen = RigidBody2D.new()
		frozen.freeze = true
		frozen.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
		return frozen
	var lift = AnimatableBody2D.new()
	lift.sync_to_physics = way != "no sync"
	return lift
