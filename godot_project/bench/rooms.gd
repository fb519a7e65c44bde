extends "race.gd"
## The level map on rooms of one screen: against a plain search, can_reach_goal(), and own moves.

const PlainSearch: GDScript = preload("plain_search.gd")
const RoomTrial: GDScript = preload("room_trial.gd")
const ROOM_BOUNDS: Rect2 = Rect2(0, 0, 640, 400)
const ROOMS: int = 100
const SLOW_ROOMS: int = 30
const OWN_MOVE_ROOMS: int = 10


func run() -> void:
	await _compare_with_goal_search()
	await _compare_with_plain_search()
	await _compare_own_moves()


func _compare_with_goal_search() -> void:
	var baking: float = 0.0
	var asking: float = 0.0
	var reached: int = 0
	var agreed: int = 0
	for room_seed: int in ROOMS:
		var trial: RoomTrial = await _open(room_seed)
		var answers: Array[bool] = []
		asking += seconds_of(func() -> void: answers.append(trial.map.can_reach_goal()))
		baking += seconds_of(trial.map.bake)
		reached += int(answers[0])
		agreed += int(answers[0] == trial.is_goal_on_map())
		trial.free()
	print("\n%d rooms of 40 by 23 tiles, of which %d can be finished" % [ROOMS, reached])
	var figures: Array = [ROOMS / baking, ROOMS / asking, asking / baking, agreed]
	print("  bake %.1f a second, can_reach_goal() %.1f: %.2f of the time; %d agree" % figures)


## The plain search misses jumps, and is soon done where that keeps it from most of a room. So the
## rooms in which it gets to the goal too are also given by themselves.
func _compare_with_plain_search() -> void:
	var of_all: Array[float] = []
	var of_finished: Array[float] = []
	for room_seed: int in SLOW_ROOMS:
		var trial: RoomTrial = await _open(room_seed)
		var baking: float = seconds_of(trial.map.bake)
		var search: PlainSearch = PlainSearch.new()
		of_all.append(seconds_of(search.run.bind(trial.body, ROOM_BOUNDS)) / baking)
		if search.has_stood_at(trial.room.goal):
			of_finished.append(of_all[-1])
		trial.free()
	_print_speed("in all", of_all)
	_print_speed("that both finish", of_finished)


func _print_speed(which: String, ratios: Array[float]) -> void:
	var figures: Array = [ratios.size(), which, quartile(ratios, 2), ratios.min(), ratios.max()]
	print("  %d rooms %s: %.1f times as fast as a plain search (%.1f to %.1f)" % figures)


func _compare_own_moves() -> void:
	var seconds: Array[float] = [0.0, 0.0, 0.0]
	for room_seed: int in OWN_MOVE_ROOMS:
		var moves: Array = [null, RustPlatformerGlide.new(), RustPlatformerSwim.new()]
		for index: int in moves.size():
			var trial: RoomTrial = await _open(room_seed, moves[index])
			seconds[index] += seconds_of(trial.map.bake)
			trial.free()
	var figures: Array = [seconds[1] / seconds[0], seconds[2] / seconds[0]]
	print("  a bake takes %.1f times as long with Glide, and %.1f with Swim" % figures)


func _open(room_seed: int, own_move: RustPlatformerMove = null) -> RoomTrial:
	var trial: RoomTrial = RoomTrial.new(room_seed, own_move)
	add_child(trial)
	for frame: int in 2:
		await get_tree().physics_frame
	return trial
