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
## The same for today's play against d66f52a. Each is under the test of the rule that changed it.
const CORRECTED_SINCE = {
	test_a_jump_gains_nothing_from_the_platforms_that_it_passes =
	[
		1,
		9,
		26,
		49,
		57,
		58,
		63,
		85,
		95,
		113,
		133,
		137,
		160,
		170,
		173,
		185,
		256,
		276,
		280,
		342,
		346,
		406,
		492,
		505,
		520,
		547,
		554,
		620,
		622
	],
	test_rides_a_floor_that_is_moved_in_any_way =
	[
		50,
		118,
		150,
		154,
		169,
		322,
		337,
		341,
		373,
		384,
		420,
		440,
		469,
		517,
		519,
		535,
		557,
		559,
		563,
		571,
		601,
		608,
		618
	],
	test_rests_against_a_curved_bank = [48, 156, 311, 378, 600],
	test_the_end_of_a_turned_one_way_platform_is_no_wall = [66, 68, 157, 379, 605],
	test_the_end_of_a_platform_is_no_wall_to_a_round_body = [153, 163, 226, 372, 524],
	test_stands_still_when_wedged_under_a_ceiling = [120, 359, 449, 457, 476],
	test_clings_to_a_wall_that_moves_away = [67, 404],
	test_a_slope_just_past_the_floor_angle_is_never_a_floor = [159],
	test_lands_on_the_rising_end_of_a_turning_plank = [426, 438],
	test_lands_flush_on_any_foot = [434, 447, 448, 450, 452],
	test_an_upper_shape_never_hangs_on_one_way_tiles = [451, 454],
	test_a_moving_ladder_ledge_or_wall_carries_it_with_and_without_a_stop = [380, 390, 392, 479],
	test_runs_off_a_lift_and_falls_to_the_ground_below = [367],
	test_rounding_in_a_turned_level_is_no_push = [162, 166, 391, 394],
}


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
