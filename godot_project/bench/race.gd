extends Node
## Times kinds of character that take turns in one process, so that noise meets all alike.

const Arena: GDScript = preload("arena.gd")
const ROUNDS: Dictionary = {100: 41, 1000: 21, 10000: 5}


## Prints the cost of each of `kinds`, and its ratio to the first.
func compare(kinds: Array, count: int, ground: String, motion: String) -> void:
	print("\n%d %s on %s" % [count, motion, ground])
	var arenas: Dictionary = {}
	var costs: Dictionary = {}
	for kind: String in kinds:
		arenas[kind] = Arena.new(kind, ground, motion)
		costs[kind] = []
		add_child(arenas[kind])
		await arenas[kind].populate(count)
	for turn: int in ROUNDS[count]:
		# Each round starts with another kind, so none always runs on a cold cache.
		for index: int in kinds.size():
			var kind: String = kinds[(index + turn) % kinds.size()]
			costs[kind].append(await arenas[kind].time_one_cycle() / count)
		if count > 1000:
			# These take minutes, and xtask takes a long silence for a hang.
			print("  round %d of %d" % [turn + 1, ROUNDS[count]])

	for kind: String in kinds:
		var ratios: Array = []
		for turn: int in ROUNDS[count]:
			ratios.append(costs[kind][turn] / costs[kinds[0]][turn])
		var figures: Array = [kind, quartile(costs[kind], 2)]
		figures.append_array([quartile(ratios, 2), quartile(ratios, 1), quartile(ratios, 3)])
		print("  %-20s %6.2f µs  %.2f (%.2f to %.2f)" % figures)
		arenas[kind].free()


func quartile(values: Array, quarters: int) -> float:
	var sorted: Array = values.duplicate()
	sorted.sort()
	return sorted[((values.size() - 1) * quarters) >> 2]


func seconds_of(action: Callable) -> float:
	var start: int = Time.get_ticks_usec()
	action.call()
	return (Time.get_ticks_usec() - start) / 1e6
