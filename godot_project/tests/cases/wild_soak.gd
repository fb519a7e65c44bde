extends "../support/case.gd"
## Random play among things that move, on any body, driven in any way, with the shipped moves.
## The variables SOAK_TICKS and SOAK_SEED lengthen or repeat it, and SOAK_TRACE prints each tick.

const Classic = preload("res://bench/classic.gd")
const Watchman = preload("../support/watchman.gd")
const Wilderness = preload("../support/wilderness.gd")
const TICKS_PER_LEVEL = 1000
const HANDS = ["script", "keys", "stick"]

var wilderness
var _compared = 0


func test_wild_play_breaks_no_rule():
	var total = int(OS.get_environment("SOAK_TICKS")) if OS.has_environment("SOAK_TICKS") else 38000
	var counts = {}
	for index in ceili(float(total) / TICKS_PER_LEVEL):
		Wilderness.show_progress(index)
		var fault = await _play(int(OS.get_environment("SOAK_SEED")) + index, counts)
		check(fault.is_empty(), fault)
	print("  %d ticks; %s" % [total, counts])


func test_does_all_that_the_classic_script_does():
	for random_seed in range(maxi(int(OS.get_environment("SOAK_TICKS")) / 10000, 11)):
		Wilderness.show_progress(random_seed)
		same(await _compare(random_seed), [], "worse than the script")
	check(_compared > 40, "only %d comparisons" % _compared)


func test_each_rule_catches_a_fault_put_in_for_it():
	var plants = {
		"outside the room": func(): hero.position.x = -200,
		"inside solid ground": func(): hero.position.y += 6 * int(hero.is_on_floor()),
		"gained energy": func(): hero.position.y -= 3 * int(hero.move_state == hero.STATE_JUMP),
		"its state flickers": func(): hero.velocity.y = -20 if hero.is_on_floor() else 200,
		"stuck while the way is open": func(): hero.speed = 0.0,
		"lost what carried it": _fall_through_decks,
	}
	for rule in plants:
		var is_caught = false
		for random_seed in range(0, 48, 4):
			is_caught = is_caught or rule in await _play(random_seed, {}, plants[rule])
		check(is_caught, rule)
	check(
		"left a platform" in str(await _compare(0, _fall_through_decks)), "the script's platforms"
	)
	check("went" in str(await _compare(0, plants.values()[4])), "the script's way")


func _fall_through_decks():
	for deck in wilderness.decks.filter(func(each): return _is_on(hero, each[0])):
		hero.add_collision_exception_with(deck[0])


## Returns what the classic script did and the hero did not. `plant` runs after each of its moves.
func _compare(random_seed, plant = func(): pass):
	var faults = []
	await _enter(
		random_seed, Setups.RATES + Setups.DRIVES + [{shape = "capsule"}, {ground = "tiles"}]
	)
	await spawn(Vector2(400, -5), {collision_layer = 2})
	hero.after_move.connect(plant.unbind(1))
	var classic = level.place(Classic.new(), Vector2(400, -5.05))
	classic.collision_layer = 2
	for deck in wilderness.decks:
		await _put_both(classic, Wilderness.place_of(deck[0], level) * deck[1])
		var stays = await sample(1.5, func(): return [classic, hero].map(_is_on.bind(deck[0])))
		if stays.all(func(both): return both[0]):
			_compared += 1
			if not stays.all(func(both): return both[1]):
				faults.append("it left a platform that the script stays on")
	for start in wilderness.starts:
		var way = wilderness.pick(["left", "right"])
		await _put_both(classic, start)
		await tap(way, setup.rate / 2)
		var gone = [classic, hero].map(func(body): return absf(feet(body).x - start.x))
		_compared += int(gone[0] > 20)
		if gone[1] <= gone[0] / 2 - 10:
			faults.append("from %s it went %s" % [start, gone])
	return faults


func _enter(random_seed, setups):
	wilderness = Wilderness.new(random_seed)
	var far = wilderness.pick(Wilderness.PLACES)
	await stage(setups[random_seed % setups.size()].merged({SOAK_SEED = random_seed, far = far}))
	wilderness.build_wild(level, setup.size * setup.scale)


func _put_both(classic, place):
	await stop_at(place - Vector2(0, 3))
	# Twice, since the script is carried for one more tick by the floor that it stood on.
	for again in 2:
		classic.position = hero.position
		classic.velocity = hero.velocity
		await ticked
	await seconds(0.3 - 2.0 / setup.rate)


func _is_on(body, deck):
	return (
		absf(
			(
				(Wilderness.place_of(deck, level).inverse() * feet(body)).y
				+ deck.get_child(0).shape.size.y / 2
			)
		)
		< 4
	)


## Returns the first fault, or nothing.
func _play(random_seed, counts, plant = Callable()):
	var drives = Setups.DRIVES.map(func(each): return each.get("drive", "frames"))
	await _enter(
		random_seed, Setups.each(Setups.ALL + Setups.ODD_BODIES, "drive", [drives[random_seed % 4]])
	)
	var hand = HANDS[random_seed % 3]
	var moves = wilderness.some_of(
		Setups.EVERY_MOVE.merged({can_sleep = true, zones_enabled = true})
	)
	moves.merge({input_source = int(hand == "script"), crouch_height = height * 0.6})
	await spawn(Vector2(500, -240), moves.merged({easing = random_seed % 5 % 3}))
	var own_moves = Setups.add_shipped_moves(hero) if random_seed % 7 < 3 else []
	var other = level.box(Rect2(322, -262, 16, 32), {}, RustPlatformer.new())
	other.up_direction = hero.up_direction
	other.input_source = RustPlatformer.INPUT_MANUAL
	if plant.is_valid():
		hero.after_move.connect(plant.unbind(1))
	var watchman = Watchman.new(self, wilderness)
	var inputs = [[Vector2.ZERO, false, false], [Vector2.ZERO, false, false]]
	for tick in TICKS_PER_LEVEL:
		inputs = inputs.map(wilderness.next_input.bind(0.6 / setup.rate))
		Wilderness.apply(other, inputs[1])
		_give(hand, inputs[0])
		for move in own_moves:
			move.input_held = inputs[1][1]
		var was_moved = _meddle()
		var earlier = events.size()
		await ticked
		var signals = events.slice(earlier).map(func(event): return event[0])
		if OS.has_environment("SOAK_TRACE"):
			print("  ", [tick, feet(), speed(), hero.move_state, inputs[0], signals, was_moved])
		var fault = watchman.fault(inputs[0] + [inputs[1][1] and own_moves], signals, was_moved)
		for what in signals + ([hero.current_move.name] if own_moves and hero.current_move else []):
			counts[str(what)] = counts.get(str(what), 0) + 1
		if not fault.is_empty():
			return "tick %d at %s: %s" % [tick, feet(), fault]
	return ""


func _give(hand, input):
	if hand == "script":
		return Wilderness.apply(hero, input)
	var wanted = {jump = input[1], dash = input[2]}
	if hand == "stick":
		var noise = Vector2(wilderness.random.randfn(0, 0.02), wilderness.random.randfn(0, 0.02))
		lean((input[0].limit_length() + noise).limit_length())
	else:
		var way = input[0]
		wanted.merge({left = way.x < 0, right = way.x > 0, up = way.y < 0, down = way.y > 0})
	for key in wanted:
		hold(key, wanted[key])


## Now and then, does what a game's script does. Returns whether it did.
func _meddle():
	if wilderness.random.randf() > 0.6 / setup.rate:
		return false
	if wilderness.random.randf() < 0.5:
		hero.velocity = Vector2.from_angle(wilderness.random.randf() * TAU) * 400
		return true
	var deck = wilderness.pick(wilderness.decks)
	var place = (
		wilderness.pick(wilderness.starts + [Wilderness.place_of(deck[0], level) * deck[1]])
		- Vector2(0, 3)
	)
	var before = hero.position
	hero.position = place - level.feet_offset()
	var answer = KinematicCollision2D.new()
	hero.test_move(hero.global_transform, Vector2.ZERO, answer, 0.08, true)
	if answer.get_travel() != Vector2.ZERO or answer.get_depth() > 0:
		hero.position = before
	return true
