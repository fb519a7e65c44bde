extends "race.gd"
## A pack after a moving target, against as many characters on scripted input.

const Trial: GDScript = preload("trial.gd")
const COUNT: int = 100
const TICKS: int = 600
const TICK: float = 1.0 / 60.0

var _longest_planning: float = 0.0


func run() -> void:
	var ratios: Array[float] = []
	var longest: Array[float] = []
	for level_seed: int in [0, 1, 4, 5, 10]:
		var scripted: Array[float] = await _time_pack(level_seed, false)
		_longest_planning = 0.0
		var chasing: Array[float] = await _time_pack(level_seed, true)
		ratios.append(_sum(chasing) / _sum(scripted))
		longest.append(_longest_planning * 1000.0)
	var figures: Array = [COUNT, quartile(ratios, 2), ratios.min(), ratios.max(), longest.max()]
	print("\n%d chasers against scripted: %.2f (%.2f to %.2f); longest planning %.1f ms" % figures)


## The seconds of each tick.
func _time_pack(level_seed: int, chases: bool) -> Array[float]:
	var trial: Trial = Trial.new(level_seed, 60)
	var prey: Marker2D = Marker2D.new()
	add_child(trial)
	trial.add_child(prey)
	await get_tree().physics_frame
	await get_tree().physics_frame
	trial.map.bake()
	var tops: Array = trial.level.tops.filter(
		func(top: Vector2) -> bool:
			return trial.map.can_reach(trial.body.position, trial.standing_on(top))
	)
	var pack: Array[RustPlatformer] = []
	var navigators: Array[Node] = []
	for index: int in COUNT:
		var body: RustPlatformer = trial.body.duplicate()
		var top: Vector2 = tops[index % tops.size()]
		body.position = trial.standing_on(top)
		body.input_source = RustPlatformer.INPUT_MANUAL
		trial.add_child(body)
		var navigator: RustPlatformerNavigator = body.get_child(1)
		if chases:
			navigator.target_node = prey.get_path()
			# So that its part of the tick can be timed alone.
			body.after_move.disconnect(Callable(navigator, &"_steer"))
			navigators.append(navigator)
		else:
			navigator.free()
		pack.append(body)
	var seconds: Array[float] = []
	for tick: int in TICKS:
		var along: float = pingpong(tick / 12.0, tops.size() - 1.001)
		var passed: Vector2 = tops[int(along)]
		var next: Vector2 = tops[int(along) + 1]
		prey.position = trial.standing_on(passed.lerp(next, fmod(along, 1.0)))
		await get_tree().physics_frame
		var moving: float = seconds_of(_step.bind(pack, -1 if chases else tick))
		var planning: float = seconds_of(_steer.bind(navigators))
		_longest_planning = maxf(_longest_planning, planning)
		seconds.append(moving + planning)
	for navigator: Node in navigators:
		navigator.get_parent().connect(&"after_move", Callable(navigator, &"_steer"))
	trial.free()
	return seconds


func _step(pack: Array[RustPlatformer], scripted_tick: int) -> void:
	for body: RustPlatformer in pack:
		if scripted_tick >= 0:
			body.input_move = Vector2.RIGHT if scripted_tick % 120 < 60 else Vector2.LEFT
			body.input_jump = scripted_tick % 60 < 20
		body.step(TICK)


func _steer(navigators: Array[Node]) -> void:
	for navigator: Node in navigators:
		navigator.call(&"_steer", TICK)


func _sum(values: Array[float]) -> float:
	return values.reduce(func(total: float, value: float) -> float: return total + value)
