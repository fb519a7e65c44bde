extends "playground.gd"
## The playground, with all else that games put in a level.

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
	rocker.turn = func(time): return 0.2 * sin(rock * time)

	var wrapper = _add_deck(level, Rect2(380, -230, 64, 6), true, Vector2(0, -3))
	wrapper.course = func(_time):
		var is_due = wrapper.position.x > 560
		return Vector2(-170 * Engine.physics_ticks_per_second if is_due else 50, 0)

	var hoist = _add_deck(level, Rect2(216, -150, 48, 24), false, Vector2(0, -12))
	var pace = random.randf_range(1.0, 3.0)
	hoist.course = func(time): return Vector2(0, 30 * pace * cos(pace * time))
	level.area(Rect2(232, -210, 16, 60), {meta = {climbable = true}}).reparent(hoist)

	# A tunnel of just the body's height, under an overhang.
	level.box(Rect2(40, -136, 120, 8))
	level.box(Rect2(100, -144 - body_size.y, 40, 8))
	starts.append(Vector2(60, -136))
	level.polygon([Vector2(640, -300), Vector2(640, -250), Vector2(600, -290), Vector2(570, -300)])
	var bowl = level.polygon(
		[Vector2(180, -70), Vector2(215, -50), Vector2(270, -75), Vector2(215, -44)]
	)
	bowl.get_child(0).build_mode = pick(
		[CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]
	)
	# The way round the engine's fault with turned segments, which limits.gd shows.
	bowl.get_child(0).polygon = level.transform * bowl.get_child(0).polygon
	bowl.rotation = -level.rotation
	starts.append_array([Vector2(215, -80), Vector2(330, -17), Vector2(400, -5)])

	level.zone(Rect2(560, -48, 80, 144), {water = true})
	level.zone(Rect2(0, -112, 32, 64), {wind = Vector2(80, -40)})
	var rope = level.area(Rect2(440, -320, 16, 110), {meta = {rope = true}})
	rope.position.y -= 55
	rope.get_child(0).position.y = 55


func _add_deck(level, rect, one_way, place):
	var deck = level.lift(rect, {one_way = one_way})
	lifts.append(deck)
	decks.append([deck, place])
	return deck
