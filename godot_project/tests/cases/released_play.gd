extends "../support/episodes.gd"
## Seeded play must take the paths and send the signals that it did in each release. An episode that
## a release got wrong is listed here, and must take the path that is pinned for it.
##
## RECORD_PLAY=<name> records the library in use under that name. RECORD_PLAY=corrected pins the
## episodes that CORRECTED_SINCE lists.

const TOLERANCE = 0.05
## Episodes in which d66f52a differs from d0f40c8, by the test that has the right result.
const CORRECTED_IN_D66F52A = {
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
## The same for today's play against d66f52a.
const CORRECTED_SINCE = {}


func test_seeded_play_is_as_released():
	var episodes = await play_episodes()
	if OS.has_environment("RECORD_PLAY"):
		_record(OS.get_environment("RECORD_PLAY"), episodes)
	var first = _load("d0f40c8")
	var last = _load("d66f52a")
	var pinned = _load("corrected")
	same([first.size(), last.size()], [PLAIN_LEVELS * EPISODES, episodes.size()], "episodes")
	same(pinned.keys(), _listed(CORRECTED_SINCE), "pinned episodes")
	for index in episodes.size():
		verdict.context = "in episode %d" % index
		same(_first_difference(episodes[index], pinned.get(index, last[index])), "", "today")
		if index in pinned:
			check(_first_difference(pinned[index], last[index]), "pinned, but as released")
		if index < first.size():
			var differs = not _first_difference(last[index], first[index]).is_empty()
			same(differs, index in _listed(CORRECTED_IN_D66F52A), "the releases differ")


func _first_difference(played, released):
	for tick in TICKS:
		var place = [played.path[tick], released.path[tick]]
		var heard_now = [played.signals.get(tick, []), released.signals.get(tick, [])]
		if place[0].distance_to(place[1]) > TOLERANCE or heard_now[0] != heard_now[1]:
			return (
				"tick %d: %s %s, not %s %s" % [tick, place[0], heard_now[0], place[1], heard_now[1]]
			)
	return ""


func _listed(corrections):
	var indices = corrections.values().reduce(func(all, some): return all + some, [])
	indices.sort()
	return indices


func _record(title, episodes):
	var kept = episodes
	if title == "corrected":
		kept = {}
		for index in _listed(CORRECTED_SINCE):
			kept[index] = episodes[index]
	_open(title, FileAccess.WRITE).store_var(kept)


func _load(title):
	return _open(title, FileAccess.READ).get_var()


func _open(title, mode):
	var path = "res://tests/promises/play_%s.bin" % title
	return FileAccess.open_compressed(path, mode, FileAccess.COMPRESSION_ZSTD)
