extends SubViewport
## A seeded case for the level map: a character on one platform, and a target platform that is about
## as far off as it can get. Bodies, presets, moves, grounds and what is in the way all vary.

const Level = preload("level.gd")
const Setups = preload("setups.gd")
const PRESETS = ["classic", "floaty", "heavy", "tight"]
const BODIES = [
	["rectangle", Vector2(16, 32)],
	["rectangle", Vector2(12, 14)],
	["rectangle", Vector2(21.5, 62)],
	["capsule", Vector2(16, 32)],
	["capsule", Vector2(24, 48)],
	["circle", Vector2(20, 20)],
	["polygon", Vector2(18, 30)],
]
const MOVES = [
	{},
	{},
	{},
	{max_air_jumps = 1},
	{dash_enabled = true},
	{dash_enabled = true, dash_directions = RustPlatformer.DASH_EIGHT_WAY},
	{wall_jump_enabled = true, wall_slide_enabled = true},
	{ledge_grab_enabled = true},
	{run_button_speed = 420.0},
	{max_air_jumps = 1, dash_enabled = true},
]
const KINDS = ["gap", "gap", "gap", "low roof", "wall", "hatch", "overhang", "ramp", "spikes"]
const HOME = Rect2(-192, 0, 192, 16)

var level = Level.new()
var hero = RustPlatformer.new()
var map = RustPlatformerLevelMap.new()
var kind
var home = HOME
## The top of this is to be stood on.
var target
var target_node
var description
var _random = RandomNumberGenerator.new()


func _init(case_seed):
	world_2d = World2D.new()
	disable_3d = true
	_random.seed = case_seed
	var body = _one_of(BODIES)
	var ground = _one_of(["box", "tiles", "polygon"])
	level.setup = {shape = body[0], size = body[1], ground = ground}.merged(Setups.DEFAULT)
	var preset = _one_of(PRESETS)
	var tuning = load("res://addons/rust_platformer/presets/%s.tres" % preset)
	for property in ClassDB.class_get_property_list("RustPlatformerTuning", true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			hero.set(property.name, tuning.get(property.name))
	var moves = _one_of(MOVES)
	moves.keys().map(func(key): hero.set(key, moves[key]))
	hero.auto_step = false
	hero.input_source = RustPlatformer.INPUT_MANUAL
	kind = _one_of(KINDS)
	hero.zones_enabled = kind == "spikes"
	add_child(level)
	_build()
	level.place(hero, Vector2(home.get_center().x, -0.05)).name = "Hero"
	level.add_child(map)
	map.character = ^"../Hero"
	description = (
		"%d: %s, %s %s on %s, %s, to %s" % [case_seed, kind, preset, body, ground, moves, target]
	)


func standing(feet):
	return feet - level.feet_offset() - Vector2(0, 0.05)


func place_on_target():
	return standing(Vector2(target.get_center().x, target.position.y))


func _build():
	var height = hero.jump_velocity ** 2 / (2 * 980 * hero.gravity_scale)
	var to_apex = -hero.jump_velocity / (980 * hero.gravity_scale)
	var jumps = 1 + hero.max_air_jumps
	var rise = height * jumps + 28 * int(hero.ledge_grab_enabled) + 96 * hero.dash_directions
	var reach = maxf(hero.speed, hero.run_button_speed) * (to_apex * 1.9 * jumps + 0.1)
	reach += 110 * int(hero.dash_enabled)
	if _random.randf() < 0.3:
		home = Rect2(-_snap(_random.randf_range(32, 96)), 0, 0, 16).expand(Vector2.ZERO)
	level.ground(home)
	var top = Vector2(_snap(reach * _random.randf_range(0.45, 1.3) + 16), 0)
	top.y = _snap(-rise * _random.randf_range(-1.2, 1.05))
	var size = Vector2(_snap(_random.randf_range(16, 64)), _one_of([16, 16, 160]))
	var is_one_way = size.y == 16 and _random.randf() < 0.4
	var body = level.setup.size
	match kind:
		"low roof":
			var gap = _snap(body.y + height * _random.randf_range(0.3, 1.0) + 8)
			level.ground(Rect2(-48, -gap - 16, _snap(top.x * _random.randf()) + 48, 16))
			top.y = maxf(top.y, 0)
		"wall", "spikes":
			var wall = Rect2(_snap(top.x * _random.randf_range(0.2, 0.7)), 0, 16, 0)
			wall.position.y = _snap(-rise * _random.randf_range(0.1, 0.9))
			wall.end.y = 320
			top.x = maxf(top.x, wall.end.x + _snap(body.x + 24))
			if kind == "wall":
				level.ground(wall)
			else:
				level.zone(wall, {hazard = true})
		"hatch":
			size = Vector2(_snap(body.x + _random.randf_range(10, 24)), 16)
			top = Vector2(
				_snap(home.position.x * _random.randf()),
				_snap(-rise * _random.randf_range(0.6, 1.0))
			)
			top.y = minf(top.y, -_snap(body.y + 28))
			is_one_way = true
			for x in [top.x - 640, top.x + size.x]:
				level.ground(Rect2(x, top.y, 640, 16))
		"overhang":
			top.x = -_snap(_random.randf_range(0, 96)) - size.x
			top.y = _snap((body.y + 28) + _random.randf_range(0, 120))
			if _random.randf() < 0.5:
				top.y = minf(_snap(-rise * _random.randf_range(0.5, 1.0)), -_snap(body.y + 28))
				size = Vector2(_snap(-top.x + _random.randf_range(16, 64)), 16)
				level.ground(
					Rect2(home.position.x - 320, top.y, top.x - home.position.x + 320 + 16, 16)
				)
		"ramp":
			var lip = Vector2(_snap(_random.randf_range(32, 64)), 0)
			lip.y = lip.x * _random.randf_range(-0.9, 0.9)
			level.polygon([Vector2.ZERO, lip, lip + Vector2(0, 16), Vector2(0, 16)])
			top += Vector2(lip.x, _snap(lip.y))
	target = Rect2(top, size)
	target_node = level.ground(
		Rect2(top, Vector2(size.x, 4 if is_one_way else size.y)), {one_way = is_one_way}
	)


## Tiles lie on a grid, and other ground anywhere.
func _snap(length):
	return snappedf(length, 16 if level.setup.ground == "tiles" else 0.25)


func _one_of(choices):
	return choices[_random.randi() % choices.size()]
