extends SubViewport
## A generated room in a world of its own, with a character, a goal and a map.

const Room: GDScript = preload("generated_room.gd")
## The water fills the room's lowest third.
const WATER: Rect2 = Rect2(80, 248, 544, 120)

var room: Room
var body: RustPlatformer = RustPlatformer.new()
var map: RustPlatformerLevelMap = RustPlatformerLevelMap.new()


func _init(room_seed: int, own_move: RustPlatformerMove = null) -> void:
	world_2d = World2D.new()
	disable_3d = true
	room = Room.new(room_seed)
	body.add_child(_box(Vector2(16, 32)))
	body.auto_step = false
	body.input_source = RustPlatformer.INPUT_MANUAL
	body.position = room.start + Vector2.UP * 16.05
	var goal: Marker2D = Marker2D.new()
	goal.position = room.goal
	for node: Node in [room, body, goal, map]:
		add_child(node)
	body.name = "Body"
	goal.name = "Goal"
	map.character = ^"../Body"
	map.goal = ^"../Goal"
	if own_move:
		body.add_child(own_move)
	if own_move is RustPlatformerSwim:
		var water: Area2D = Area2D.new()
		water.set_meta(&"water", true)
		water.position = WATER.get_center()
		water.add_child(_box(WATER.size))
		add_child(water)


func is_goal_on_map() -> bool:
	return map.can_reach(body.position, room.goal)


func _box(extent: Vector2) -> CollisionShape2D:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = extent
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	return collider
