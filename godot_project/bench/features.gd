extends "race.gd"
## What a real game adds to a bare character, each against a character without it.

const NODES: int = 100_000
const TRIES: int = 5


func run() -> void:
	await compare(
		["defaults", "snapshot read", "step()", "zones", "idle own move"], 100, "tiles", "jumping"
	)
	await compare(["50 children", "animator"], 100, "tiles", "jumping")
	await compare(["ladders", "50 layers apart", "50 layers behind"], 100, "tiles", "running")
	print("\nThe longest frame from the first input on, in a tree of %d nodes" % NODES)
	var crowd: Node = Node.new()
	for index: int in NODES / 100:
		var branch: Node = Node.new()
		for leaf: int in 99:
			branch.add_child(Node.new())
		crowd.add_child(branch)
	add_child(crowd)
	for kind: String in ["classic", "defaults", "every move"]:
		var longest: Array = []
		for attempt: int in TRIES:
			longest.append(await _longest_first_frame(kind))
		print("  %-20s %6.2f ms" % [kind, quartile(longest, 2) / 1000.0])


func _longest_first_frame(kind: String) -> int:
	var arena: Arena = Arena.new(kind, "tiles", "jumping")
	add_child(arena)
	await arena.populate(1)
	var longest: int = arena.longest_frame
	arena.free()
	return longest
