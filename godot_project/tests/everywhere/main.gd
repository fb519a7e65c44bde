extends Node2D
## Plays seeded input with every move on beside a lift, and sends a navigator over a gap that takes
## a glide. It prints the path and a snapshot, and plays on from those that other platforms printed.

const TICKS = 10000
const SNAPSHOT_TICK = 5000
const FAR_BANK = Vector2(2460, 24)
const EVERY_MOVE = {
	max_air_jumps = 1,
	wall_slide_enabled = true,
	wall_jump_enabled = true,
	dash_enabled = true,
	dash_directions = RustPlatformer.DASH_EIGHT_WAY,
	crouch_enabled = true,
	climb_enabled = true,
	ledge_grab_enabled = true,
	corner_correction = 4.0,
	step_height = 6.0,
	apex_gravity_multiplier = 0.5,
	fast_fall_multiplier = 1.5,
	input_source = RustPlatformer.INPUT_MANUAL,
	auto_step = false,
}

## Random play seldom stays on the lift, so the hero is put there for the ticks round the snapshot.
var ride = range(SNAPSHOT_TICK - 80, SNAPSHOT_TICK + 80)
var hero = RustPlatformer.new()
var glider = RustPlatformer.new()
var lift = RustPlatformerLift.new()
var inputs = []
var states = {}
var ridden = 0


func _ready():
	_build_level()
	_make_inputs()
	for frame in 4:
		await get_tree().physics_frame
	hero.add_modifier("boots", {speed = 0.9})
	var path = _play(0, SNAPSHOT_TICK)
	var snapshot = hero.snapshot
	var lift_time = lift.time
	var second_half = _play(SNAPSHOT_TICK, TICKS)
	var trip = _navigate()
	print("PATH ", (path + second_half + trip).to_byte_array().hex_encode().sha256_text())
	print("SNAPSHOT ", snapshot.hex_encode())

	var results = {"every state is reached": states.size() == 10}
	results["the lift is ridden"] = ridden > 100
	results["a navigator glides to its target"] = trip[-1].distance_to(FAR_BANK) < 1.0
	var others = FileAccess.get_file_as_string("res://snapshots.txt").split("\n", false)
	for index in others.size():
		hero.remove_modifier("boots")
		lift.time = lift_time
		hero.snapshot = others[index].hex_decode()
		results["plays on from snapshot %d" % index] = _play(SNAPSHOT_TICK, TICKS) == second_half
	for title in results:
		print("ok " if results[title] else "FAIL ", title)
	print("%d passed, %d failed" % [results.values().count(true), results.values().count(false)])
	if not OS.has_feature("web"):
		get_tree().quit()


func _play(from, to):
	var path = PackedVector2Array()
	for tick in range(from, to):
		if tick == ride[0]:
			hero.teleport(lift.position + Vector2(0, -24))
		hero.easing = tick / 1000 % 3
		hero.input_move = inputs[tick][0]
		hero.input_jump = inputs[tick][1]
		hero.input_dash = inputs[tick][2]
		lift.step(1.0 / 60.0)
		hero.step(1.0 / 60.0)
		ridden += int(hero.get_node_underfoot() == lift)
		path.append(hero.position)
		states[hero.move_state] = true
	return path


func _navigate():
	var map = RustPlatformerLevelMap.new()
	var navigator = RustPlatformerNavigator.new()
	add_child(map)
	glider.add_child(navigator)
	map.character = glider.get_path()
	navigator.level_map = map.get_path()
	map.bake()
	# Through the stored format, which must read alike everywhere.
	var stored = RustPlatformerLevelMapData.new()
	stored.bytes = map.data.bytes
	map.data = stored
	navigator.target_position = FAR_BANK
	var path = PackedVector2Array()
	while navigator.is_navigating() and path.size() < TICKS:
		glider.step(1.0 / 60.0)
		path.append(glider.position)
	return path


func _make_inputs():
	var random = RandomNumberGenerator.new()
	random.seed = 7
	var input = [Vector2.ZERO, false, false]
	for tick in TICKS:
		input = input.duplicate()
		for axis in 2:
			if random.randi() % 22 == 0:
				input[0][axis] = random.randi() % 3 - 1
		input[1] = input[1] != (random.randi() % 12 == 0)
		input[2] = input[2] != (random.randi() % 40 == 0)
		inputs.append([Vector2.ZERO, false, false] if tick in ride else input)


func _build_level():
	for wall in [Rect2(-64, -400, 64, 464), Rect2(480, -400, 64, 464), Rect2(0, -400, 480, 64)]:
		_add_box(StaticBody2D.new(), wall)
	_add_box(StaticBody2D.new(), Rect2(0, 0, 480, 64))
	for ledge in [Rect2(0, -96, 48, 96), Rect2(432, -128, 48, 128), Rect2(96, -150, 40, 60)]:
		_add_box(StaticBody2D.new(), ledge)
	_add_box(StaticBody2D.new(), Rect2(150, -5, 40, 5)).set_meta("traction", 0.2)
	_add_box(Area2D.new(), Rect2(220, -200, 32, 200)).set_meta("climbable", true)
	for y in [-64, -200]:
		_add_box(StaticBody2D.new(), Rect2(190, y, 96, 4)).get_child(0).one_way_collision = true
	var slope = _add_box(StaticBody2D.new(), Rect2(310, -100, 90, 40))
	slope.get_child(0).shape = ConvexPolygonShape2D.new()
	slope.get_child(0).shape.points = [Vector2(-45, 20), Vector2(45, -20), Vector2(45, 20)]
	lift.auto_step = false
	lift.end = Vector2(70, -30)
	_add_box(lift, Rect2(270, -14, 64, 6)).get_child(0).one_way_collision = true
	for key in EVERY_MOVE:
		hero.set(key, EVERY_MOVE[key])
	_add_box(hero, Rect2(300, -40, 16, 32))
	_add_box(StaticBody2D.new(), Rect2(1936, 0, 128, 32))
	_add_box(StaticBody2D.new(), Rect2(2420, 40, 96, 32))
	glider.auto_step = false
	glider.input_source = RustPlatformer.INPUT_MANUAL
	_add_box(glider, Rect2(1992, -33, 16, 32)).add_child(RustPlatformerGlide.new())


func _add_box(body, rect):
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = rect.size
	body.position = rect.get_center()
	body.add_child(collider)
	add_child(body)
	return body
