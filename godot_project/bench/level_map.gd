extends "race.gd"
## The level map against a plain search, on long levels, over frames, and under a navigator.

const PlainSearch: GDScript = preload("plain_search.gd")
const Trial: GDScript = preload("trial.gd")
const COURSE: PackedScene = preload("res://demo/levels/course.tscn")
const CHARACTER: PackedScene = preload("res://demo/actors/character.tscn")
const COURSE_BOUNDS: Rect2 = Rect2(-100, -600, 3400, 1050)
const LEVELS: int = 20
const TRIPS: int = 25


func run() -> void:
	await _compare_with_plain_search()
	await _bake_over_frames()
	await _compare_lengths()
	await _make_trips()


func _compare_with_plain_search() -> void:
	var course: Node = await _open_course()
	var map: RustPlatformerLevelMap = course.get_node(^"LevelMap")
	var start: Vector2 = (course.get_node(^"Hero") as Node2D).global_position
	var baking: float = seconds_of(map.bake)

	var body: RustPlatformer = CHARACTER.instantiate()
	body.get_node(^"Animator").free()
	body.auto_step = false
	body.input_source = RustPlatformer.INPUT_MANUAL
	body.collision_layer = 0
	body.position = start
	course.add_child(body)
	body.process_mode = PROCESS_MODE_ALWAYS
	for mover: Node in map.get_left_out():
		body.add_collision_exception_with(mover)
	var search: PlainSearch = PlainSearch.new()
	var searching: float = seconds_of(search.run.bind(body, COURSE_BOUNDS))
	var found: int = 0
	var routes: Array[float] = []
	for place: Vector2 in search.places.values():
		found += int(map.can_reach(start, place))
		routes.append(seconds_of(map.get_route.bind(start, place)) * 1000.0)
	print("\nThe sample's course")
	print(
		"  plain search %.1f s, bake %.2f s: %.1f times" % [searching, baking, searching / baking]
	)
	print("  the map has %d of its %d places" % [found, search.places.size()])
	print("  a route: %.2f ms, at most %.2f" % [quartile(routes, 2), routes.max()])
	_close(course)


func _bake_over_frames() -> void:
	var course: Node = await _open_course()
	var map: RustPlatformerLevelMap = course.get_node(^"LevelMap")
	map.process_mode = PROCESS_MODE_ALWAYS
	map.bake_over_frames()
	var frames: Array[float] = []
	while map.bake_progress < 1.0:
		var start: int = Time.get_ticks_usec()
		await get_tree().process_frame
		frames.append((Time.get_ticks_usec() - start) / 1000.0)
	var over: int = frames.filter(func(length: float) -> bool: return length > 8.0).size()
	var figures: Array = [frames.size(), quartile(frames, 2), frames.max(), over]
	print("  over %d frames: %.1f ms each, at most %.1f; %d over 8 ms" % figures)
	_close(course)


func _compare_lengths() -> void:
	var seconds: Array[float] = []
	var sizes: Array[float] = []
	for length: int in [200, 2000]:
		var trial: Trial = await _open_trial(0, length)
		seconds.append(seconds_of(trial.map.bake))
		sizes.append(trial.map.data.bytes.size() / 1000.0)
		var end: Vector2 = trial.standing_on(trial.level.tops[-2])
		var routes: Array[float] = []
		for attempt: int in 11:
			routes.append(seconds_of(trial.map.get_route.bind(trial.body.position, end)))
		var figures: Array = [length, seconds[-1], sizes[-1], quartile(routes, 2) * 1000.0]
		figures.append(trial.map.get_route(trial.body.position, end).size())
		print("\n%d tiles long: %.2f s, %.0f kB saved, %.2f ms for a route of %d jumps" % figures)
		trial.free()
	print("  %.1f times the time, %.1f the size" % [seconds[1] / seconds[0], sizes[1] / sizes[0]])


func _make_trips() -> void:
	var failures: Array[String] = []
	for level_seed: int in range(100, 100 + LEVELS):
		var trial: Trial = await _open_trial(level_seed, 60)
		trial.map.bake()
		failures.append_array(trial.make_trips(TRIPS))
		trial.free()
	var trips: int = LEVELS * TRIPS
	print("\nA navigator arrived on %d of %d trips" % [trips - failures.size(), trips])
	for failure: String in failures:
		print("  ", failure)


## Paused, so that nothing but the map takes time.
func _open_course() -> Node:
	get_tree().paused = true
	var course: Node = COURSE.instantiate()
	# The sample ships its map, and a node that has held one bakes only what has changed.
	var shipped: RustPlatformerLevelMap = course.get_node(^"LevelMap")
	shipped.data = null
	shipped.replace_by(shipped.duplicate())
	shipped.free()
	add_child(course)
	await get_tree().process_frame
	return course


func _close(course: Node) -> void:
	course.free()
	get_tree().paused = false


func _open_trial(level_seed: int, length: int) -> Trial:
	var trial: Trial = Trial.new(level_seed, length)
	add_child(trial)
	for frame: int in 2:
		await get_tree().physics_frame
	return trial
