extends "race.gd"
## RustPlatformerLift against the script that a game would otherwise write.

const COUNT: int = 100
const TICKS: int = 60


class Scripted:
	extends AnimatableBody2D

	var _time: float = 0.0

	@onready var _start: Vector2 = position

	func _physics_process(delta: float) -> void:
		_time += delta
		position = _start + Vector2(96, 0) * (0.5 - 0.5 * cos(_time * TAU / 4.0))


func run() -> void:
	var ratios: Array = []
	for turn: int in ROUNDS[COUNT]:
		var scripted: float = await _time_lifts(func() -> Node: return Scripted.new())
		ratios.append(await _time_lifts(func() -> Node: return RustPlatformerLift.new()) / scripted)
	var figures: Array = [COUNT, quartile(ratios, 2), quartile(ratios, 1), quartile(ratios, 3)]
	print("\n%d lifts against scripted ones: %.2f (%.2f to %.2f)" % figures)


func _time_lifts(make: Callable) -> float:
	var all: Node2D = Node2D.new()
	for index: int in COUNT:
		var lift: Node2D = make.call()
		var collider: CollisionShape2D = CollisionShape2D.new()
		collider.shape = RectangleShape2D.new()
		lift.add_child(collider)
		lift.add_child(Sprite2D.new())
		lift.position.y = index * 64
		all.add_child(lift)
	add_child(all)
	var start: int = 0
	for tick: int in TICKS + 5:
		start = Time.get_ticks_usec() if tick == 5 else start
		await get_tree().physics_frame
	var elapsed: int = Time.get_ticks_usec() - start
	all.free()
	return elapsed
