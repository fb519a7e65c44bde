extends "case.gd"
## What the tests of stepping and snapshots share.

const Playground = preload("playground.gd")
const MANUAL = {input_source = RustPlatformer.INPUT_MANUAL, auto_step = false, collision_layer = 2}

var playground


func _stand_manually(changes):
	await stage(changes)
	level.box(Rect2(-2000, 0, 4000, 32))
	await spawn(Vector2.ZERO, MANUAL)
	hero.step(0.01)


## Returns a second character with the same tuning.
func _enter_playground(changes, random_seed, with_hills):
	playground = Playground.new(random_seed)
	await stage(changes)
	playground.build(level, false, with_hills)
	var properties = MANUAL.merged(Setups.EVERY_MOVE).merged({crouch_height = height * 0.6})
	await spawn(Vector2(400, -230), properties)
	var twin = hero.duplicate(0)
	level.add_child(twin)
	await ticks(2)
	return twin


func _play(body, tick):
	Playground.apply(body, tick.input)
	if tick.deed:
		body.callv(tick.deed[0], tick.deed.slice(1))
	body.step(1.0 / setup.rate)
