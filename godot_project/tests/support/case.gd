extends "hands.gd"
## What every engine test extends. Positions are the level's, where y points down whatever the
## direction of gravity, and a test resumes just after each physics tick.

signal ticked

const Level = preload("level.gd")
const Setups = preload("setups.gd")
const Verdict = preload("verdict.gd")
const FLOOR = Rect2(-1024, 0, 2048, 32)
const FULL_JUMP = 400.0 * 400.0 / (2.0 * 980.0)

var verdict = Verdict.new()
var setup
var level
var hero
## Half the hero's width, and its height.
var half_width
var height
## Each signal of the hero since it was spawned, as [name, arguments...].
var events = []
## Characters that are moved by step() just before each tick ends.
var _stepped = []


func _init():
	process_physics_priority = 1000
	process_mode = Node.PROCESS_MODE_ALWAYS


func _physics_process(delta):
	for body in _stepped.filter(is_instance_valid):
		if setup.drive == "rewinds":
			body.snapshot = body.snapshot
		for part in 2 if setup.drive == "half steps" else 1:
			body.step(delta / 2 if setup.drive == "half steps" else delta)
	ticked.emit()


func _exit_tree():
	_reset()


## Starts afresh with an empty level.
func stage(changes = {}):
	_reset()
	setup = changes.merged(Setups.DEFAULT)
	verdict.context = str(changes)
	half_width = setup.size.x * setup.scale / 2
	height = setup.size.y * setup.scale
	Engine.physics_ticks_per_second = setup.rate
	get_tree().physics_interpolation = setup.interpolation
	await get_tree().process_frame
	await ticked
	if level:
		level.free()
	# Nothing that the engine or the addon has learnt of one level may reach the next.
	get_viewport().world_2d = World2D.new()
	level = Level.new()
	level.setup = setup
	level.rotation_degrees = setup.angle
	level.position = setup.far
	level.process_mode = Node.PROCESS_MODE_PAUSABLE
	add_child(level)
	_point_gravity(Vector2.DOWN.rotated(level.rotation))


## Adds the hero and lets it settle, unless `at` is high above the ground.
func spawn(at = Vector2.ZERO, properties = {}, body = null):
	# Tiles get their bodies at the end of a frame.
	await get_tree().process_frame
	await ticks(2)
	hero = body if body else RustPlatformer.new()
	for key in properties:
		assert(key in hero, "no property " + key)
		hero.set(key, properties[key])
	level.place(hero, at - Vector2(0, 0.05))
	drive(hero)
	record_signals(hero)
	await ticks(3)
	events.clear()


## Has `body` moved in the set-up's way.
func drive(body):
	if setup.drive != "frames" and body is RustPlatformer:
		body.auto_step = false
		_stepped.append(body)


## The common start: the hero at rest on a wide floor.
func on_floor(changes = {}, properties = {}):
	await stage(changes)
	var floor_body = level.ground(FLOOR)
	await spawn(Vector2.ZERO, properties)
	return floor_body


func ticks(amount):
	for i in amount:
		await ticked


func seconds(time):
	await ticks(roundi(time * Engine.physics_ticks_per_second))


## Fails unless `condition` comes true in time.
func until(condition, what, limit = 3.0):
	for i in roundi(limit * Engine.physics_ticks_per_second):
		if condition.call():
			return check(true, what)
		await ticked
	return check(false, "never happened: %s (feet at %s)" % [what, feet()])


## What `measure` returns after each tick of the next `time` seconds.
func sample(time, measure):
	var values = []
	for i in roundi(time * Engine.physics_ticks_per_second):
		await ticked
		values.append(measure.call())
	return values


## How far above `base` the feet get in the next `time` seconds.
func peak(time = 1.0, base = feet().y):
	return (await sample(time, func(): return base - feet().y)).max()


func tap(key, length = 1):
	hold(key)
	await ticks(length)
	release(key)


## Lets go of every key, and puts the hero at rest with its feet at `place`.
func stop_at(place):
	KEYS.keys().map(release)
	hero.teleport(level.to_global(place - Vector2(0, 0.05) - level.feet_offset()))
	await ticks(2)


func feet(body = hero):
	return body.position + level.feet_offset()


func speed():
	return hero.velocity.rotated(-level.rotation)


## The hero's signals of one name.
func heard(signal_name):
	return events.filter(func(event): return event[0] == signal_name)


func check(condition, what):
	return verdict.check(condition, what)


func same(actual, expected, what):
	return check(actual == expected, "%s: %s, not %s" % [what, actual, expected])


func near(actual, expected, tolerance, what):
	var error = (actual - expected).length() if actual is Vector2 else absf(actual - expected)
	return check(error <= tolerance, "%s: %s, not %s ± %s" % [what, actual, expected, tolerance])


## Announces one engine error or warning that holds `text`. Any other fails the run.
func expect_message(text):
	print("EXPECT ", text)


## Taken before its thread has let go, the engine now and then leaks a load, with no extension too.
func load_on_thread(path):
	ResourceLoader.load_threaded_request(path)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_msec(1)
	OS.delay_msec(20)
	return ResourceLoader.load_threaded_get(path)


func record_signals(body):
	if not body is RustPlatformer:
		return
	for info in ClassDB.class_get_signal_list("RustPlatformer", true):
		if not info.name.ends_with("_move"):
			var record = func(a = null, b = null):
				if is_same(body, hero):
					events.append([info.name, a, b].slice(0, 1 + info.args.size()))
			body.connect(info.name, record)


func _point_gravity(direction):
	var space = get_viewport().world_2d.space
	PhysicsServer2D.area_set_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY_VECTOR, direction)


func _reset():
	release_all()
	_stepped.clear()
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	get_tree().paused = false
	_point_gravity(Vector2.DOWN)
