extends "playground.gd"
## The playground, with all else that games put in a level.

const Mover = preload("mover.gd")
## Most levels are at the origin. A float is coarser the further it is from there.
const PLACES = [
	Vector2.ZERO, Vector2.ZERO, Vector2.ZERO, Vector2(33000, -9000), Vector2(-100000, 100000)
]
const LARGE_TILE = [Vector2(-8, -8), Vector2(24, -8), Vector2(24, 16), Vector2(-8, 24)]

## Where a body can be put to stand on each moving floor, as [body, place on it].
var decks = []
## Places in front of a gap of just the body's size, and beside other hard spots.
var starts = []


func build_wild(level, body_size):
	bounce = pick([0.7, 0.9, 1.0])
	build(level, true, random.randf() < 0.7)
	decks.append([lifts[0], Vector2(0, -4)])

	var rocker = _add_deck(level, Rect2(400, -70, 200, 6), random.randf() < 0.7, Vector2(70, -3))
	var rock = random.randf_range(1.0, 3.0)
	rocker.start(func(_time): return Vector2.ZERO, func(time): return 0.2 * sin(rock * time))

	var wrapper = _add_deck(level, Rect2(380, -230, 64, 6), true, Vector2(0, -3))
	wrapper.start(func(time): return Vector2(fposmod(50 * time + 22, 170) - 22, 0))

	var hoist = _add_deck(level, Rect2(216, -150, 48, 24), false, Vector2(0, -12))
	var pace = random.randf_range(1.0, 3.0)
	hoist.start(func(time): return Vector2(0, 30 * sin(pace * time)))
	level.area(Rect2(232, -210, 16, 60), {meta = {climbable = true}}).reparent(hoist.body)

	level.bank(Vector2(WIDTH - 80, 96), 80, pick([6, 12, 32]))
	level.bank(Vector2(90, -136), -50, pick([6, 12, 32]))
	level.tiles(Rect2(pick([80, 176]), 16, 16, 16), {outline = LARGE_TILE, meta = {traction = 0.3}})

	# A tunnel of just the body's height, under an overhang.
	level.box(Rect2(40, -136, 120, 8))
	level.box(Rect2(100, -144 - body_size.y, 40, 8))
	starts.append_array([Vector2(76, -140), Vector2(150, -136)])
	level.polygon([Vector2(640, -300), Vector2(640, -250), Vector2(600, -290), Vector2(570, -300)])
	var bowl = level.polygon(
		[Vector2(180, -70), Vector2(215, -50), Vector2(270, -75), Vector2(215, -44)]
	)
	bowl.get_child(0).build_mode = pick(
		[CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]
	)
	starts.append_array([Vector2(215, -80), Vector2(330, -17), Vector2(400, -5)])

	level.zone(Rect2(560, -48, 80, 144), {water = true})
	level.zone(Rect2(0, -112, 32, 64), {wind = Vector2(80, -40)})
	var rope = level.area(Rect2(440, -320, 16, 110), {meta = {rope = true}})
	rope.position.y -= 55
	rope.get_child(0).position.y = 55


## Where the physics server has `deck`, in the level's coordinates.
static func place_of(deck, level):
	var place = PhysicsServer2D.body_get_state(deck.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)
	return level.global_transform.affine_inverse() * place


func _add_deck(level, rect, one_way, place):
	var mover = Mover.new(level, pick(Mover.WAYS), rect, {one_way = one_way})
	lifts.append(mover.body)
	decks.append([mover.body, place])
	return mover
