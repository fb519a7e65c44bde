extends RustPlatformer

const SAVED: Array[String] = ["dash_enabled", "max_air_jumps", "snapshot"]


func save_game(path: String) -> Error:
	var file: ConfigFile = ConfigFile.new()
	for key: String in SAVED:
		file.set_value("character", key, get(key))
	return file.save(path)


func load_game(path: String) -> void:
	var file: ConfigFile = ConfigFile.new()
	if file.load(path) == OK:
		for key: String in SAVED:
			set(key, file.get_value("character", key, get(key)))
		reset_physics_interpolation()
