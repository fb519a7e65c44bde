extends "race.gd"
## The level map with lifts in a room, and on a game of many rooms.

const RoomTrial: GDScript = preload("room_trial.gd")
## The tests' generator of games. It has no types, so it is loaded only when the benchmark runs.
const QUEST: String = "res://tests/support/quest.gd"
const ROOMS: int = 10
const LOCKS: Array[String] = [
	"door",
	"bridge",
	"door",
	"ability",
	"door",
	"door",
	"bridge",
	"ability",
	"door",
	"door",
	"ability",
	"bridge",
	"door",
]
const ABILITIES: Dictionary = {3: "air_jump", 7: "dash", 10: "ledge_grab"}


func run() -> void:
	await _compare_lifts()
	await _compare_with_plain_bakes()


func _compare_lifts() -> void:
	var ratios: Array[float] = []
	for room_seed: int in ROOMS:
		ratios.append(await _time_room(room_seed, 5) / await _time_room(room_seed, 0))
	var figures: Array = [quartile(ratios, 2), ratios.min(), ratios.max()]
	print("\nA room with five lifts against the same without: %.1f (%.1f to %.1f)" % figures)


func _time_room(room_seed: int, lifts: int) -> float:
	var trial: RoomTrial = RoomTrial.new(room_seed)
	for index: int in lifts:
		var lift: RustPlatformerLift = RustPlatformerLift.new()
		var collider: CollisionShape2D = CollisionShape2D.new()
		var box: RectangleShape2D = RectangleShape2D.new()
		box.size = Vector2(48, 6)
		collider.shape = box
		collider.one_way_collision = true
		lift.add_child(collider)
		lift.position = Vector2(80 + index * 104, 140 + index % 3 * 56)
		lift.end = Vector2(64, 0) if index % 2 else Vector2(0, -64)
		lift.period = 3.0 + index % 3
		trial.add_child(lift)
	add_child(trial)
	await _settle()
	var seconds: float = seconds_of(trial.map.bake)
	trial.free()
	return seconds


func _compare_with_plain_bakes() -> void:
	var plan: Dictionary = {flaw = "none", rooms = 50, locks = LOCKS, names = ABILITIES}
	var generator: GDScript = load(QUEST)
	var quest: Object = generator.new(0, OS.get_cache_dir().path_join("platformer_bench"), plan)
	var paths: Array = quest.get(&"paths")
	var plain: float = 0.0
	var map: RustPlatformerLevelMap
	for path: String in paths:
		map = await _open_room(path)
		plain += seconds_of(map.bake)
		map.get_parent().free()
	var first: String = paths[0]
	map = await _open_room(first)
	map.goal_scene = paths[-1]
	map.goal = ^"Goal"
	var checking: float = seconds_of(map.find_order)
	var figures: Array = [checking, checking / plain, map.find_order().size()]
	print("50 rooms, 10 keys, 3 abilities: %.1f s, %.1f times its plain bakes; %d steps" % figures)
	_print_peak_memory()
	map.get_parent().free()
	quest.call(&"remove")


## Godot does not count what the library allocates, so this asks Linux.
func _print_peak_memory() -> void:
	var status: FileAccess = FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line: String = status.get_line()
		if line.begins_with("VmHWM"):
			print("  the whole process has held at most %d MB" % (line.to_int() >> 10))


func _open_room(path: String) -> RustPlatformerLevelMap:
	var room: Node = (load(path) as PackedScene).instantiate()
	var body: RustPlatformer = RustPlatformer.new()
	var collider: CollisionShape2D = CollisionShape2D.new()
	var map: RustPlatformerLevelMap = RustPlatformerLevelMap.new()
	collider.shape = RectangleShape2D.new()
	body.add_child(collider)
	body.position.y = -10.1
	body.speed = 160.0
	body.jump_height = 48.0
	room.add_child(body)
	room.add_child(map)
	map.character = map.get_path_to(body)
	add_child(room)
	await _settle()
	return map


func _settle() -> void:
	for frame: int in 2:
		await get_tree().physics_frame
