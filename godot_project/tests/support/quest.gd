extends RefCounted
## A seeded game of rooms in a row, saved as scenes. It can be finished, unless it has a flaw.
## Each lock comes after its key, and is too high or too wide for any move to get round.

const Lifts = preload("lifts.gd")
const Level = preload("level.gd")
## What the check must say of each flaw, and whether the game can be finished all the same.
const FLAWS = {
	"none": ["", true],
	"own door": ["behind its own door", false],
	"early drop": ["soft lock", true],
	"bridge twice": ["needed twice", false],
	"sequence break": ["should need", true],
	"typo": ["The nearest name is", false],
}
const LOCKS = ["door", "orbs", "bridge", "ability"]
const FILLERS = ["lift", "animated", "drop", "crumble", "flat"]
const GAP = 352

var flaw
var paths = []
var goal_needs = []
var story = []
var _random = RandomNumberGenerator.new()
var _folder
var _room
## Where the ground that is laid so far ends.
var _at


## `plan` may fix the number of `rooms`, and list the `locks`.
func _init(game_seed, folder, plan = {}):
	_random.seed = game_seed
	_folder = folder
	flaw = plan.get("flaw", FLAWS.keys()[game_seed % FLAWS.size()])
	var count = plan.get("rooms", _random.randi_range(1, 3))
	var locks = plan.get("locks", LOCKS.filter(func(_lock): return _random.randf() < 0.4))
	var parts = []
	for index in locks.size():
		var title = plan.get("names", {}).get(index, "%s%d" % [locks[index], index])
		title = "air_jump" if locks[index] == "ability" and not plan.has("names") else title
		parts += [["key", title, locks[index]], [_one_of(["lift", "flat"])], [locks[index], title]]
		parts += [[_one_of(FILLERS)]]
	parts = _flawed(parts) if flaw != "none" else parts + [[_one_of(FILLERS)]]
	while parts.size() < count:
		parts.insert(_random.randi_range(0, parts.size()), ["flat"])
	story = parts
	DirAccess.make_dir_recursive_absolute(folder)
	paths = range(count).map(
		func(index): return folder.path_join("%d_%d.tscn" % [game_seed, index])
	)
	for index in count:
		_build(index, parts.slice(parts.size() * index / count, parts.size() * (index + 1) / count))


func remove():
	paths.map(DirAccess.remove_absolute)


func _flawed(parts):
	match flaw:
		"own door":
			return parts + [["door", "gem"], ["key", "gem", "door"]]
		"early drop":
			return parts + [["key", "gem", "door"], ["drop"], ["door", "gem"]]
		"bridge twice":
			return [["side trip", "gem"]] + parts + [["door", "gem"]]
		"sequence break":
			goal_needs = ["gem"]
			return parts + [["key", "gem", "door"], ["fence", "gem"]]
	return parts + [["key", "gem", "door"], ["door", "gen"]]


func _build(index, parts):
	_room = Level.new()
	_room.setup = {ground = _one_of(["box", "polygon"])}
	_room.name = "Room"
	_at = Vector2(-48, 0)
	if parts.is_empty() or parts[0][0] != "side trip":
		_room.ground(Rect2(-64, -400, 16, 432))
	_ground(96)
	_named(Marker2D.new(), "Entrance", Vector2.ZERO)
	parts.map(func(part): callv("_add_" + part[0].replace(" ", "_"), part.slice(1)))
	_ground(96)
	_room.ground(Rect2(_at + Vector2(0, -400), Vector2(16, 432)))
	if index + 1 < paths.size():
		var link = _named(RustPlatformerLink.new(), "Exit", _at - Vector2(24, 0))
		link.end_scene = paths[index + 1]
		link.end_node = ^"Entrance"
		link.bidirectional = true
	else:
		_named(Marker2D.new(), "Goal", _at - Vector2(24, 8))
	for node in _room.find_children("*", "", true, false):
		node.name = node.name.replace("@", "")
		node.owner = _room
	_room.set_script(null)
	var scene = PackedScene.new()
	scene.pack(_room)
	ResourceSaver.save(scene, paths[index])
	_room.free()


func _add_flat():
	_ground(_random.randi_range(32, 96))


func _add_key(title, lock):
	for orb in 2 if lock == "orbs" else 1:
		var place = _at + Vector2(24, _one_of([-16, -72]))
		_room.area(Rect2(place, Vector2(10, 10)), {meta = {grants = title.to_upper()}})
		_ground(64)


func _add_door(title):
	_wall(400, {opens_with = " %s " % title})


func _add_orbs(title):
	_wall(400, {opens_with = title + ":2"})


func _add_fence(title):
	_wall(32, {opens_with = title})


func _add_ability(title):
	if title == "air_jump":
		_wall(72, {})
	else:
		_add_door(title)


func _add_bridge(title):
	_span_gap({appears_with = title}).get_child(0).disabled = true


## The ditch under it can be climbed out of.
func _add_crumble():
	_room.ground(Rect2(_at + Vector2(32, 32), Vector2(GAP + 32, 32)))
	_span_gap({one_use = true})


func _add_side_trip(title):
	_room.box(Rect2(-48 - GAP, 0, GAP, 8), {meta = {one_use = true}})
	_room.ground(Rect2(-144 - GAP, 0, 96, 32))
	_room.area(Rect2(-120 - GAP, -16, 10, 10), {meta = {grants = title}})


func _add_drop():
	_ground(48)
	_room.ground(Rect2(_at - Vector2(16, -32), Vector2(16, 160)))
	_at.y += 160
	_ground(224)


func _add_lift(is_animated = false):
	_ground(48)
	var rect = Rect2(_at + Vector2(8, 0), Vector2(64, 8))
	var period = _random.randf_range(4.0, 6.0)
	var options = {one_way = _random.randf() < 0.5}
	if is_animated:
		var body = _room.box(rect, options, AnimatableBody2D.new())
		var ends = [body.position, body.position + Vector2(GAP - 80, 0)]
		var player = Lifts.player_of(".:position", ends, period)
		player.callback_mode_process = _random.randi_range(0, 1)
		player.autoplay = "move"
		body.add_child(player)
	else:
		Lifts.add(_room, _one_of(["even", "eased"]), rect, Vector2(GAP - 80, 0), period, options)
	_at.x += GAP
	_ground(96)


func _add_animated():
	_add_lift(true)


func _span_gap(marks):
	_ground(48)
	var bridge = _room.box(Rect2(_at, Vector2(GAP, 8)), {meta = marks})
	_at.x += GAP
	_ground(96)
	return bridge


func _wall(tall, marks):
	_room.box(Rect2(_at + Vector2(48, -tall), Vector2(16, tall)), {meta = marks})
	_ground(128)


func _ground(length):
	_room.ground(Rect2(_at, Vector2(length, 32)))
	_at.x += length


func _named(node, title, place):
	node.name = title
	node.position = place
	_room.add_child(node)
	return node


func _one_of(choices):
	return choices[_random.randi() % choices.size()]
