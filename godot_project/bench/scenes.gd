extends "race.gd"
## The classic script against the engine's bare move and RustPlatformer.

const COUNTS: Array[int] = [100, 1000, 10000]
const MOTIONS: Array[String] = ["standing", "running", "jumping"]
const GROUNDS: Array[String] = ["boxes", "tiles"]


static func arguments() -> Array:
	var words: Array = []
	for options: Array in [COUNTS, MOTIONS, GROUNDS]:
		for option: Variant in options:
			words.append(str(option))
	return words


func run() -> void:
	print("Median µs per character-tick, then the ratio to the first row (its quartiles).")
	for count: int in _chosen(COUNTS, COUNTS.slice(0, 1)):
		for ground: String in _chosen(GROUNDS, GROUNDS):
			for motion: String in _chosen(MOTIONS, MOTIONS):
				var kinds: Array[String] = ["classic", "floor", "defaults", "every move"]
				if motion == "standing":
					kinds.append("can_sleep")
				await compare(kinds, count, ground, motion)


func _chosen(options: Array, usual: Array) -> Array:
	var given: PackedStringArray = OS.get_cmdline_user_args()
	var named: Array = options.filter(func(option: Variant) -> bool: return str(option) in given)
	return usual if named.is_empty() else named
