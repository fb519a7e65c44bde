extends Node
## The benchmark, which `cargo xtask bench` exports as a game and runs.
##
## Arguments narrow it to the parts below, or to scenes, as in "1000 standing tiles".

const Scenes: GDScript = preload("scenes.gd")
const PARTS: Dictionary = {
	"scenes": Scenes,
	"features": preload("features.gd"),
	"lifts": preload("lifts.gd"),
	"map": preload("level_map.gd"),
	"rooms": preload("rooms.gd"),
	"game": preload("whole_game.gd"),
	"chasers": preload("chasers.gd"),
}


func _ready() -> void:
	await get_tree().process_frame
	get_tree().physics_interpolation = false
	var wanted: Array = []
	var known: Array = PARTS.keys() + Scenes.arguments()
	for argument: String in OS.get_cmdline_user_args():
		if argument not in known:
			push_error('"%s" is no part or scene. Choose from: %s.' % [argument, ", ".join(known)])
			get_tree().quit(1)
			return
		wanted.append(argument if argument in PARTS else "scenes")
	for title: String in PARTS:
		if wanted.is_empty() or title in wanted:
			var part: Node = PARTS[title].new()
			add_child(part)
			await part.run()
			part.free()
	get_tree().quit()
