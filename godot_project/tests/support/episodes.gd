extends "case.gd"
## Plays the seeded episodes that the releases were recorded with. The levels and the input must
## never change, or the recordings would no longer describe them.

const Playground = preload("playground.gd")
## The release d0f40c8 was recorded on these alone.
const PLAIN_LEVELS = 28
## These add more lifts, odd bodies, step() and the shipped moves.
const BUSY_LEVELS = 24
const EPISODES = 12
const TICKS = 75
const SIGNALS = [
	"jumped",
	"landed",
	"left_floor",
	"hit_ceiling",
	"launched",
	"dropped_through",
	"dashed",
	"state_changed",
	"facing_changed",
	"jump_missed",
]
const PLAIN_STARTS = [Vector2(400, -20), Vector2(312, -113), Vector2(510, -205), Vector2(90, -150)]
const BUSY_STARTS = [
	Vector2(510, -205),
	Vector2(226, -185),
	Vector2(160, -195),
	Vector2(600, -60),
	Vector2(448, -270),
	Vector2(70, -140),
]


## Each episode is its `path`, and its `signals` by tick.
func play_episodes():
	var episodes = []
	for random_seed in PLAIN_LEVELS + BUSY_LEVELS:
		episodes.append_array(await _play_level(random_seed))
	return episodes


func _play_level(random_seed):
	var playground = Playground.new(random_seed)
	var is_busy = random_seed >= PLAIN_LEVELS
	var setups = Setups.ALL + Setups.ODD_BODIES if is_busy else Setups.ALL
	var driven = Setups.DRIVES[random_seed % 2 if is_busy else 0]
	await stage(setups[random_seed % setups.size()].merged(driven))
	playground.bounce = 0.0
	playground.build(level, true, random_seed % 3 != 0)
	var moves = playground.some_of(Setups.EVERY_MOVE) if random_seed % 4 else {}
	moves.merge({input_source = RustPlatformer.INPUT_MANUAL, crouch_height = height * 0.6})
	moves.merge({easing = random_seed % 5 % 3, exact_arcs = random_seed % 7 != 3})
	if is_busy:
		_add_lifts_and_zones()
	await spawn(Vector2(400, -230), moves.merged({zones_enabled = is_busy}))
	var starts = BUSY_STARTS if is_busy else PLAIN_STARTS
	var episodes = []
	for index in EPISODES:
		var start = level.to_global(starts[index % starts.size()] - level.feet_offset())
		episodes.append(await _play_episode(playground, start, is_busy and index >= EPISODES / 2))
	return episodes


func _add_lifts_and_zones():
	var hoist = level.lift(Rect2(216, -150, 48, 24))
	hoist.course = func(time): return Vector2(0, 60 * cos(2 * time))
	level.area(Rect2(232, -210, 16, 60), {meta = {climbable = true}}).reparent(hoist)
	level.box(Rect2(40, -136, 120, 8)).constant_linear_velocity.x = 40
	level.zone(Rect2(560, -48, 80, 144), {water = true})
	level.zone(Rect2(0, -112, 32, 64), {wind = Vector2(80, -40)})
	var rope = level.area(Rect2(440, -320, 16, 110), {meta = {rope = true}})
	rope.position.y -= 55
	rope.get_child(0).position.y = 55


## A new character each time, so that a difference in one episode leaves the next alone.
func _play_episode(playground, start, has_own_moves):
	var fresh = hero.duplicate(0)
	hero.free()
	hero = fresh
	level.add_child(hero)
	hero.teleport(start)
	drive(hero)
	record_signals(hero)
	var own_moves = Setups.add_shipped_moves(hero) if has_own_moves else []
	var input = [Vector2.ZERO, false, false]
	Playground.apply(hero, input)
	await seconds(0.5)
	var episode = {path = PackedVector2Array(), signals = {}}
	for tick in TICKS:
		input = playground.next_input(input, 1.0 / 25.0)
		Playground.apply(hero, [input[0].snapped(Vector2(0.5, 0.5)), input[1], input[2]])
		for move in own_moves:
			move.input_held = tick % 50 > 25
		events.clear()
		await ticked
		episode.path.append(hero.position)
		var known = events.filter(func(event): return event[0] in SIGNALS)
		if known:
			episode.signals[tick] = known.map(func(event): return event.map(_rounded))
	for move in own_moves:
		move.free()
	return episode


func _rounded(value):
	return roundi(value / 5.0) if value is float else str(value)
