extends SceneTree
## Times the engine's bare move, the classic script and RustPlatformer, taking turns in one process.
##
## Arguments narrow the run: character counts, scene names, or both ("1000 standing tiles").

const Arena: GDScript = preload("arena.gd")
const COUNTS: Array[int] = [100, 1000, 10000]
const MOTIONS: Array[String] = ["standing", "running", "jumping"]
const GROUNDS: Array[String] = ["boxes", "tiles"]
const ROUNDS: Dictionary = {100: 101, 1000: 21, 10000: 5}


func _initialize() -> void:
	await process_frame
	physics_interpolation = false
	print("Median µs per character-tick, then the ratio to the classic script (its quartiles).")
	for count: int in _chosen(COUNTS):
		for ground: String in _chosen(GROUNDS):
			for motion: String in _chosen(MOTIONS):
				await _compare(count, ground, motion)
	await _weigh()
	quit()


func _chosen(options: Array) -> Array:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var named: Array = options.filter(
		func(option: Variant) -> bool: return str(option) in arguments
	)
	return options if named.is_empty() else named


func _compare(count: int, ground: String, motion: String) -> void:
	var kinds: Array[String] = ["classic", "floor", "defaults", "every move"]
	if motion == "standing":
		kinds.append("can_sleep")
	print("\n%d %s on %s" % [count, motion, ground])
	var arenas: Dictionary = {}
	var costs: Dictionary = {}
	for kind: String in kinds:
		arenas[kind] = Arena.new(kind, ground, motion)
		costs[kind] = []
		root.add_child(arenas[kind])
		await arenas[kind].populate(count)
	for turn: int in ROUNDS[count]:
		# Each round starts with another kind, so none always runs on a cold cache.
		for index: int in kinds.size():
			var kind: String = kinds[(index + turn) % kinds.size()]
			costs[kind].append(await arenas[kind].time_one_cycle() / count)
		if count == COUNTS[-1]:
			# These take minutes, and xtask takes a long silence for a hang.
			print("  round %d of %d" % [turn + 1, ROUNDS[count]])

	for kind: String in kinds:
		var ratios: Array = []
		for turn: int in ROUNDS[count]:
			ratios.append(costs[kind][turn] / costs["classic"][turn])
		var figures: Array = [kind, _quartile(costs[kind], 2)]
		figures.append_array([_quartile(ratios, 2), _quartile(ratios, 1), _quartile(ratios, 3)])
		print("  %-10s %6.2f µs  %.2f (%.2f to %.2f)" % figures)
		arenas[kind].free()


func _weigh() -> void:
	print(
		"\nBytes per character, with its shape node (the engine's count, which omits Rust's heap)"
	)
	# The engine's pools grow once, which would be charged to whichever kind came first.
	await _bytes_each("floor")
	for kind: String in ["floor", "classic", "defaults"]:
		print("  %-10s %d" % [kind, await _bytes_each(kind)])


func _bytes_each(kind: String) -> float:
	var arena: Node = Arena.new(kind, "boxes", "standing")
	root.add_child(arena)
	await arena.populate(0)
	var before: int = OS.get_static_memory_usage()
	await arena.populate(1000)
	var grown: int = OS.get_static_memory_usage() - before
	arena.free()
	return grown / 1000.0


func _quartile(values: Array, quarters: int) -> float:
	values.sort()
	return values[((values.size() - 1) * quarters) >> 2]
