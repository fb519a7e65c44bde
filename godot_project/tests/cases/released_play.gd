extends "../support/case.gd"
## Seeded play must take the paths and send the signals that it did in the release d0f40c8.
## With that release's library, RECORD_PLAY=1 writes the recording.

const Playground = preload("../support/playground.gd")
const RECORDING = "res://tests/promises/play_d0f40c8.bin"
const LEVELS = 28
const EPISODES = 12
const TICKS = 75
const TOLERANCE = 0.05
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
## Episodes that differ from the release, by the test that has the right result.
const CORRECTED = {
	test_lands_on_a_slope_without_sliding_back =
	[
		12,
		16,
		20,
		23,
		50,
		62,
		70,
		100,
		103,
		104,
		141,
		158,
		165,
		167,
		171,
		174,
		175,
		199,
		203,
		264,
		310
	],
	test_lands_beside_a_wall_with_no_speed_into_it =
	[49, 51, 52, 54, 55, 56, 57, 95, 155, 177, 183, 221, 278, 300, 303, 308, 333, 334, 335],
	test_fits_a_tunnel_of_just_its_height = [66, 120],
	test_keeps_the_pace_of_a_wall_that_recedes = [137, 173],
	# On a slope, the release went by a normal that no rewind can put back. See go_downhill.
	test_ten_thousand_rewinds_replay_bit_for_bit = [163, 166],
}


func test_seeded_play_is_as_released():
	var episodes = []
	for random_seed in LEVELS:
		episodes.append_array(await _play_level(random_seed))
	if OS.has_environment("RECORD_PLAY"):
		var file = FileAccess.open_compressed(
			RECORDING, FileAccess.WRITE, FileAccess.COMPRESSION_ZSTD
		)
		file.store_var(episodes)
		file.close()
	var released = (
		FileAccess
		. open_compressed(RECORDING, FileAccess.READ, FileAccess.COMPRESSION_ZSTD)
		. get_var()
	)
	var corrected = CORRECTED.values().reduce(func(all, some): return all + some, [])
	same(episodes.size(), released.size(), "episodes")
	for index in episodes.size():
		verdict.context = "in episode %d" % index
		var difference = _first_difference(episodes[index], released[index])
		if index in corrected:
			check(not difference.is_empty(), "listed as corrected, but as released")
		else:
			check(difference.is_empty(), difference)


func _first_difference(played, released):
	for tick in TICKS:
		var place = [played.path[tick], released.path[tick]]
		var heard_now = [played.signals.get(tick, []), released.signals.get(tick, [])]
		if place[0].distance_to(place[1]) > TOLERANCE or heard_now[0] != heard_now[1]:
			return (
				"tick %d: %s %s, not %s %s" % [tick, place[0], heard_now[0], place[1], heard_now[1]]
			)
	return ""


func _play_level(random_seed):
	var playground = Playground.new(random_seed)
	await stage(Setups.ALL[random_seed % Setups.ALL.size()])
	playground.bounce = 0.0
	playground.build(level, true, random_seed % 3 != 0)
	var moves = playground.some_of(Setups.EVERY_MOVE) if random_seed % 4 else {}
	moves.merge({input_source = RustPlatformer.INPUT_MANUAL, crouch_height = height * 0.6})
	moves.merge({easing = random_seed % 5 % 3, exact_arcs = random_seed % 7 != 3})
	await spawn(Vector2(400, -230), moves)
	var starts = [Vector2(400, -20), Vector2(312, -113), Vector2(510, -205), Vector2(90, -150)]
	var episodes = []
	for index in EPISODES:
		var start = starts[index % starts.size()] - level.feet_offset()
		episodes.append(await _play_episode(playground, level.to_global(start)))
	return episodes


## A new character each time, so that a difference in one episode leaves the next alone.
func _play_episode(playground, start):
	var fresh = hero.duplicate(0)
	hero.free()
	hero = fresh
	level.add_child(hero)
	hero.teleport(start)
	record_signals(hero)
	var input = [Vector2.ZERO, false, false]
	Playground.apply(hero, input)
	await seconds(0.5)
	var episode = {path = PackedVector2Array(), signals = {}}
	for tick in TICKS:
		input = playground.next_input(input, 1.0 / 25.0)
		Playground.apply(hero, [input[0].snapped(Vector2(0.5, 0.5)), input[1], input[2]])
		events.clear()
		await ticked
		episode.path.append(hero.position)
		var known = events.filter(func(event): return event[0] in SIGNALS)
		if known:
			episode.signals[tick] = known.map(func(event): return event.map(_rounded))
	return episode


func _rounded(value):
	return roundi(value / 5.0) if value is float else str(value)
