extends SceneTree
## Adds new names to the listing. It removes none, so it cannot hide a broken promise.

const Listing = preload("listing.gd")


func _initialize():
	var lines = Listing.committed()
	lines.append_array(Listing.current().filter(func(line): return line not in lines))
	lines.sort()
	FileAccess.open(Listing.PATH, FileAccess.WRITE).store_line("\n".join(lines))
	FileAccess.open(Listing.HINTS_PATH, FileAccess.WRITE).store_string(Listing.hints())
	quit()
