extends SubViewport
## One kind of character in a world of its own, which costs nothing while another is timed.

const Cast: GDScript = preload("cast.gd")
## Ticks of input: out, back, and a jump that lands in time for the next cycle.
const CYCLE: int = 60
const PER_ROW: int = 50
const SPACING: Vector2 = Vector2(160, 160)

## In microseconds.
var longest_frame: int = 0

var _kind: String
var _ground: String
var _motion: String
var _bodies: Array[CharacterBody2D] = []
var _is_running: bool = false
var _ways: Array[StringName] = [&"move_right", &"move_left"]


func _init(kind: String, ground: String, motion: String) -> void:
	_kind = kind
	_ground = ground
	_motion = motion
	world_2d = World2D.new()
	disable_3d = true


func _physics_process(delta: float) -> void:
	if _is_running and _kind == "floor":
		_follow_leader(delta)
	elif _is_running and _kind == "step()":
		for body: RustPlatformer in _bodies:
			body.step(delta)


## The floor: one classic character leads, and the rest only repeat its move.
func _follow_leader(delta: float) -> void:
	var leader: CharacterBody2D = _bodies[0]
	leader._physics_process(delta)
	var velocity: Vector2 = leader.velocity
	if leader.is_on_floor():
		# A landing has spent the leader's fall, which the others have yet to finish.
		velocity.y = 0.0 if _bodies[-1].is_on_floor() else 1000.0
	for body: CharacterBody2D in _bodies.slice(1):
		body.velocity = velocity
		body.move_and_slide()


func populate(count: int) -> void:
	_lay_ground(ceili(float(count) / PER_ROW))
	await get_tree().process_frame
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = Vector2(16, 32)
	for index: int in count:
		var body: CharacterBody2D = _new_character()
		var collider: CollisionShape2D = CollisionShape2D.new()
		collider.shape = shape
		body.add_child(collider)
		body.collision_layer = 2
		var cell: Vector2 = Vector2(index % PER_ROW, floori(float(index) / PER_ROW))
		body.position = cell * SPACING + Vector2(24, -17)
		add_child(body)
		_bodies.append(body)
		if _kind == "snapshot read":
			body.get(&"snapshot")
	await time_one_cycle()


## Microseconds for each tick: scripts, the moves, and the physics step that they cause.
func time_one_cycle() -> float:
	_set_running(true)
	await get_tree().physics_frame
	var start: int = Time.get_ticks_usec()
	for tick: int in CYCLE:
		var frame_start: int = Time.get_ticks_usec()
		_hold(&"move_up", tick < CYCLE - 1 and ("ladders" in _kind or "layers" in _kind))
		_hold(_ways[0], _motion != "standing" and tick < 22)
		_hold(_ways[1], _motion != "standing" and tick >= 30 and tick < 52)
		_hold(&"jump", _motion == "jumping" and tick < 30)
		await get_tree().physics_frame
		longest_frame = maxi(longest_frame, Time.get_ticks_usec() - frame_start)
	var elapsed: int = Time.get_ticks_usec() - start
	_set_running(false)
	# A cycle ends 6 px from its start, which would add up to a walk off the ground.
	_ways.reverse()
	if not _bodies.all(func(body: CharacterBody2D) -> bool: return body.is_on_floor()):
		push_error("A '%s' character left the common path, so its time is not comparable." % _kind)
	return float(elapsed) / CYCLE


func _set_running(running: bool) -> void:
	_is_running = running
	PhysicsServer2D.space_set_active(world_2d.space, running)
	for body: CharacterBody2D in _bodies:
		body.set_physics_process(running and _kind != "floor")
		if body.get_child_count() > 50:
			for child: Node in body.get_children():
				child.process_mode = PROCESS_MODE_INHERIT if running else PROCESS_MODE_DISABLED


func _hold(action: StringName, held: bool) -> void:
	if held:
		Input.action_press(action)
	elif Input.is_action_pressed(action):
		Input.action_release(action)


func _new_character() -> CharacterBody2D:
	if _kind == "floor":
		return Cast.character("classic") if _bodies.is_empty() else CharacterBody2D.new()
	return Cast.character(_kind)


func _lay_ground(rows: int) -> void:
	var tiles: TileMapLayer = TileMapLayer.new()
	tiles.tile_set = _tile_set()
	for row: int in rows:
		if _ground == "tiles":
			for x: int in range(-10, PER_ROW * 10 + 10):
				tiles.set_cell(Vector2i(x, row * 10), 0, Vector2i.ZERO)
		else:
			_add_box(Rect2(-160, row * SPACING.y, (PER_ROW + 2) * SPACING.x, 16))
	add_child(tiles)
	for index: int in 49 if "layers" in _kind else 0:
		# Scenery from the same tile set: a patch of it, or one that spans the whole level.
		var scenery: TileMapLayer = TileMapLayer.new()
		scenery.tile_set = tiles.tile_set
		scenery.collision_enabled = false
		var patch: Rect2i = Rect2i(index * 10, -4, 10, 4)
		if _kind == "50 layers behind":
			patch = tiles.get_used_rect().grow(4)
		for corner: Vector2i in [patch.position, patch.end]:
			scenery.set_cell(corner, 0, Vector2i.ZERO)
		add_child(scenery)


func _add_box(rect: Rect2) -> void:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = rect.size
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	var box: StaticBody2D = StaticBody2D.new()
	box.position = rect.get_center()
	box.add_child(collider)
	add_child(box)


func _tile_set() -> TileSet:
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	var tile_set: TileSet = TileSet.new()
	tile_set.add_physics_layer()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "climbable")
	tile_set.set_custom_data_layer_type(0, TYPE_BOOL)
	tile_set.add_source(source)
	source.create_tile(Vector2i.ZERO)
	var data: TileData = source.get_tile_data(Vector2i.ZERO, 0)
	data.add_collision_polygon(0)
	var square: Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	data.set_collision_polygon_points(0, 0, square)
	return tile_set
