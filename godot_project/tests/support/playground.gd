extends RefCounted
## A generated level and a random player, both from one seed.

const WIDTH = 640
const ROOF = -320

var random = RandomNumberGenerator.new()
var bounce = 0.7
var lifts = []
## Every one-way platform, as {body, rect}; the rectangle is relative to the body, or to the level.
var one_ways = []


func _init(random_seed):
	random.seed = random_seed


func pick(options):
	return options[random.randi() % options.size()]


## A closed room of blocks, ladders and one-way platforms. Without hills, it has one lone slope.
func build(level, with_lifts, with_hills = true):
	for x in [-64, WIDTH]:
		level.ground(Rect2(x, ROOF - 64, 64, 640))
	level.ground(Rect2(0, ROOF - 64, WIDTH, 64))
	var points = [Vector2(-32, 40)]
	while points[-1].x < WIDTH:
		var run = random.randf_range(30, 110)
		var slope = pick([0.0, 0.27, -0.27, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0])
		points.append(Vector2(points[-1].x + run, clampf(points[-1].y + run * slope, 0, 100)))
	if with_hills:
		level.hills(points)
	else:
		level.ground(Rect2(0, 96, WIDTH, 32))
		level.polygon([Vector2(470, 20), Vector2(590, -10), Vector2(590, 30), Vector2(470, 30)])
	for x in [32, 128, 224]:
		var meta = pick([{}, {traction = 0.2}, {bounce = bounce}])
		level.ground(Rect2(x, pick([-16, -48, -96]), pick([16, 48]), pick([16, 32])), {meta = meta})
	level.ground(Rect2(0, -240, 32, 48))
	level.area(Rect2(304, -208, 16, 300), {meta = {climbable = true}})
	for y in [-16, -64, -112, -160, -208]:
		var rect = Rect2(pick([288, 304, 336]), y, pick([48, 96]), 4)
		level.ground(rect, {one_way = true, margin = pick([1, 1, 4])})
		one_ways.append({body = null, rect = rect})
	if with_lifts:
		_add_lift(level, Rect2(480, -130, 64, 8), Vector2(0, 70), true)
		# It stops short of the ledge by more than the widest body, which it would otherwise crush.
		_add_lift(level, Rect2(128, -190, 64, 12), Vector2(50, 0), false)
	else:
		level.box(Rect2(480, -140, 96, 8)).constant_linear_velocity = Vector2(70, 0)


## Each move of `moves` with an even chance.
func some_of(moves):
	var chosen = {}
	for key in moves:
		if random.randf() < 0.5:
			chosen[key] = moves[key]
	return chosen


## The input for the next tick, as [move, jump, dash]. Each part changes a few times a second.
func next_input(last, delta):
	var input = last.duplicate()
	if random.randf() < 2.5 * delta:
		input[0].x = pick([-1, -1, 0, 1, 1, random.randf_range(-1, 1)])
	if random.randf() < 3 * delta:
		input[0].y = pick([-1, 0, 0, 1])
	for button in [1, 2]:
		if random.randf() < (6 if button == 1 else 2) * delta:
			input[button] = not input[button]
	return input


static func apply(body, input):
	body.input_move = input[0]
	body.input_jump = input[1]
	body.input_dash = input[2]


func _add_lift(level, rect, swing, one_way):
	var lift = level.lift(rect, {one_way = one_way})
	var pace = random.randf_range(1.0, 4.0)
	lift.course = func(time): return swing * pace * cos(time * pace)
	lifts.append(lift)
	if one_way:
		one_ways.append({body = lift, rect = Rect2(-rect.size / 2, rect.size)})


## A long soak must print now and then, or its runner takes it for a hang.
static func show_progress(levels_done):
	if levels_done > 0 and levels_done % 50 == 0:
		print("  %d levels" % levels_done)
