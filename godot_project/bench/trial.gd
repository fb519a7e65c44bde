extends SubViewport
## A generated level in a world of its own, with a character, its map and a navigator.

const Level: GDScript = preload("generated_level.gd")
const Setups: GDScript = preload("res://tests/support/setups.gd")
## Body heights in pixels, and the moves and feel that they are tried with in turn.
const HEIGHTS: Array[int] = [20, 32, 48, 90]
const FEELS: Array[Dictionary] = [
	{climb_enabled = true},
	Setups.EVERY_MOVE,
	{max_air_jumps = 1, easing = RustPlatformer.EASING_EXPONENTIAL, air_control = 0.6},
	{wall_jump_enabled = true, easing = RustPlatformer.EASING_INSTANT},
	{dash_enabled = true, turn_multiplier = 2.0, air_friction_scale = 0.0},
]
const LONGEST_TRIP: int = 60 * 120

var level: Level
var body: RustPlatformer = RustPlatformer.new()
var map: RustPlatformerLevelMap = RustPlatformerLevelMap.new()
var navigator: RustPlatformerNavigator = RustPlatformerNavigator.new()
var _height: float
var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _init(level_seed: int, length: int) -> void:
	world_2d = World2D.new()
	disable_3d = true
	_random.seed = level_seed
	_height = HEIGHTS[level_seed % HEIGHTS.size()]
	var tile: int = roundi(_height * 0.7)
	level = Level.new(level_seed, length, tile)
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = _shape(level_seed % 3 == 2)
	body.add_child(collider)
	var feel: Dictionary = FEELS[level_seed % FEELS.size()]
	for property: String in feel:
		body.set(property, feel[property])
	body.jump_height = tile * 3.5
	body.time_to_apex = 0.38
	body.speed = tile * 10.0
	body.acceleration = tile * 70.0
	body.friction = tile * 90.0
	body.dash_distance = tile * 4.0
	body.zones_enabled = true
	body.auto_step = false
	body.collision_layer = 0
	body.position = standing_on(level.tops[1])
	body.add_child(navigator)
	for node: Node in [level, body, map]:
		add_child(node)
	body.name = "Body"
	map.name = "Map"
	map.character = ^"../Body"
	navigator.level_map = ^"../../Map"


func standing_on(top: Vector2) -> Vector2:
	return top + Vector2.UP * (_height / 2.0 + 0.05)


## Sends the character to `count` random places that the map says it can reach, and returns what
## went wrong on each trip on which it did not arrive unhurt.
func make_trips(count: int) -> Array[String]:
	var failures: Array[String] = []
	var hurts: Array = []
	body.touched_hazard.connect(hurts.append)
	for trip: int in count:
		var from: Vector2 = body.position
		var to: Vector2 = _reachable_place()
		hurts.clear()
		navigator.target_position = to
		for tick: int in LONGEST_TRIP:
			body.step(1.0 / 60.0)
			if not navigator.is_navigating():
				break
		# A round body rests a little lower on an edge.
		var is_there: bool = body.position.distance_to(to) < _height / 2.0
		if not (is_there and body.is_on_floor() and hurts.is_empty()):
			failures.append("%s to %s ended at %s, hurt: %s" % [from, to, body.position, hurts])
			navigator.stop()
			body.teleport(standing_on(level.tops[1]))
	return failures


func _reachable_place() -> Vector2:
	for attempt: int in 1000:
		var top: Vector2 = level.tops[_random.randi() % level.tops.size()]
		var is_free: bool = not body.test_move(
			Transform2D(0.0, standing_on(top) + Vector2.UP), Vector2.ZERO, null, 0.08, true
		)
		var is_safe: bool = [-1, 0, 1].all(_has_no_spikes.bind(top))
		if is_free and is_safe and map.can_reach(body.position, standing_on(top)):
			return standing_on(top)
	return body.position


func _has_no_spikes(aside: int, top: Vector2) -> bool:
	var cell: Vector2i = level.local_to_map(top + Vector2.UP) + Vector2i(aside, 0)
	return level.get_cell_source_id(cell) != Level.Tile.SPIKES


func _shape(is_round: bool) -> Shape2D:
	if is_round:
		var capsule: CapsuleShape2D = CapsuleShape2D.new()
		capsule.radius = _height / 4.0
		capsule.height = _height
		return capsule
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = Vector2(_height / 2.0, _height)
	return box
