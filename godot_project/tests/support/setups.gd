extends RefCounted
## The conditions that a test is repeated under. Each lists only what differs from DEFAULT.

const SHIPPED_MOVES = ["swim", "ground_pound", "slide", "glide", "wall_climb", "rope_swing"]
const DEFAULT = {
	rate = 60,
	shape = "rectangle",
	size = Vector2(16, 32),
	scale = 1.0,
	offset = Vector2.ZERO,
	angle = 0.0,
	far = Vector2.ZERO,
	ground = "box",
	interpolation = false,
	drive = "frames",
}

const RATES = [{rate = 30}, {rate = 60}, {rate = 120}, {rate = 240}]

const VARIED = [
	{rate = 30, shape = "capsule"},
	{shape = "capsule", ground = "tiles"},
	{rate = 240, shape = "capsule", ground = "polygon"},
	{rate = 30, size = Vector2(8, 8), ground = "tiles"},
	{rate = 120, size = Vector2(40, 64), ground = "polygon"},
	{scale = 2.0, offset = Vector2(5, -8), ground = "tiles", interpolation = true},
	{angle = 180.0, offset = Vector2(0, -16)},
	{angle = 90.0, ground = "tiles"},
	{angle = 37.0, shape = "capsule", interpolation = true},
	{angle = -112.0, rate = 30, ground = "polygon"},
]

const ALL = RATES + VARIED

const DRIVES = [{}, {drive = "steps"}, {drive = "half steps"}, {drive = "rewinds"}]

const ODD_BODIES = [
	{shape = "circle", size = Vector2(20, 20)},
	{shape = "polygon", ground = "tiles"},
	{shape = "several", rate = 120},
	{shape = "ray"},
	{shape = "ray", rate = 30, ground = "tiles"},
]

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
	push_force = 3000.0,
}


## Each of `setups` once for each of `values` of `key`.
static func each(setups, key, values):
	var all = []
	for setup in setups:
		for value in values:
			all.append(setup.merged({key: value}, true))
	return all


## Gives `hero` each move that ships as a script, and returns them.
static func add_shipped_moves(hero):
	var added = []
	for title in SHIPPED_MOVES:
		var move = load("res://addons/rust_platformer/moves/%s.gd" % title).new()
		move.name = title
		if move.action in ["pound", "grab"] and hero.input_source == hero.INPUT_ACTIONS:
			move.action = "dash"
		hero.add_child(move)
		added.append(move)
	return added
