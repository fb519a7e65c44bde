extends "../support/mapping.gd"
## What the level map takes for ground, what it leaves out, and what it costs to have nothing there.

const Mover = preload("../support/mover.gd")
const HOME = Rect2(-64, 0, 128, 32)
const BRIDGE = Rect2(120, 0, 160, 16)
const FAR = Rect2(336, 0, 96, 32)
const ON_FAR = Vector2(380, 0)


class Crumbling:
	extends TileMapLayer

	func _use_tile_data_runtime_update(cell):
		return cell.x in range(5, 20)

	func _tile_data_runtime_update(_cell, data):
		data.set_collision_polygons_count(0, 0)


func test_a_body_that_never_moves_is_ground_and_a_wall():
	for kind in ["AnimatableBody2D", "CharacterBody2D", "RigidBody2D"]:
		for rect in [BRIDGE, Rect2(20, -300, 16, 300)]:
			await on_grounds([HOME, FAR] if rect == BRIDGE else [Rect2(-64, 0, 500, 32)])
			var body = ClassDB.instantiate(kind)
			body.set("freeze", true)
			level.box(rect, {}, body)
			await ticks(2)
			map.bake()
			same([reaches(ON_FAR), map.get_left_out().size()], [rect == BRIDGE, 0], kind)


func test_ground_that_is_moved_in_any_way_is_left_out_and_named():
	for way in Mover.WAYS + ["tile layer"]:
		await on_grounds([HOME, FAR])
		var mover = Mover.new(level, "static" if way == "tile layer" else way, BRIDGE)
		if way == "tile layer":
			mover.body.free()
			mover.body = level.tiles(Rect2(112, 0, 160, 16))
			mover._driven = mover.body
		mover.start(func(time): return Vector2(0, 20 * sin(time * 3)))
		await ticks(12)
		map.bake()
		same([reaches(ON_FAR), Array(map.get_left_out())], [false, [mover.body]], way)
		await ticks(10)
		check(not map.is_stale(), "its motion does not make the map stale: " + way)


func test_a_lift_on_an_animation_is_ridden_before_it_has_moved_and_a_door_is_ground():
	for loops in [true, false]:
		await on_grounds([HOME, FAR])
		var body = level.box(BRIDGE, {}, AnimatableBody2D.new())
		var animation = Animation.new()
		animation.loop_mode = Animation.LOOP_PINGPONG if loops else Animation.LOOP_NONE
		animation.track_set_path(
			animation.add_track(Animation.TYPE_VALUE), "%s:position" % body.name
		)
		for time in [0.0, 0.8, 1.0]:
			animation.track_insert_key(0, time, body.position + Vector2(0, 9 * int(time == 1)))
		var player = AnimationPlayer.new()
		player.add_animation_library("", AnimationLibrary.new())
		player.get_animation_library("").add_animation("go", animation)
		player.autoplay = "go"
		level.add_child(player)
		map.bake()
		check(reaches(ON_FAR), "over it")
		same(map.get_left_out(), [], "what is left out")


func test_a_door_that_has_slid_shut_is_a_wall_again():
	await on_grounds([Rect2(-64, 0, 500, 32)])
	var door = level.box(Rect2(100, -400, 16, 300))
	map.bake()
	check(reaches(ON_FAR), "open")
	await create_tween().tween_property(door, "position:y", -150, 0.5).finished
	await ticks(4)
	check(not reaches(ON_FAR), "shut")


func test_a_hazard_on_a_body_or_on_a_scenes_root_counts_on_the_map_and_in_play():
	for kind in ["body", "root over an area", "root over a body"]:
		await on_grounds(
			[Rect2(-64, 0, 100, 32), Rect2(36, 0, 300, 32), FAR], {zones_enabled = true}
		)
		var spikes = level.get_child(1) if "body" in kind else level.area(Rect2(36, -8, 300, 8))
		var marked = spikes
		if "root" in kind:
			marked = Node2D.new()
			level.add_child(marked)
			spikes.reparent(marked)
		marked.set_meta("hazard", true)
		await ticks(3)
		map.bake()
		check(not reaches(ON_FAR), "over a " + kind)
		await tap("right", 20)
		same(heard("touched_hazard"), [["touched_hazard", spikes]], "touches of a " + kind)


func test_a_wall_gets_no_distance_however_thin_it_is_or_however_near_to_the_floor():
	for wall in [Rect2(100, -300, 8, 300), Rect2(100, -300, 8, 270), Rect2(100, -300, 2, 300)]:
		await on_grounds([Rect2(-64, 0, 500, 32), wall], {}, {wall = wall})
		map.goal = map.get_path_to(marker(Vector2(300, -16), "Exit"))
		map.bake()
		var problem = map.find_problems()[0]
		check("behind something solid" in problem.message, problem.message)
		same(problem.miss_offset, Vector2.ZERO, "the offset")


func test_goes_by_collision_exceptions_on_either_body_and_by_hazards_on_no_layer():
	await on_grounds([Rect2(-64, 0, 500, 32)])
	var door = level.box(Rect2(100, -300, 16, 300))
	var gone = level.box(BRIDGE)
	hero.add_collision_exception_with(gone)
	gone.free()
	map.goal = map.get_path_to(marker(ON_FAR + Vector2(0, -16), "Exit"))
	map.bake()
	check("is behind something solid" in map.find_problems()[0].message, str(map.find_problems()))
	door.add_collision_exception_with(hero)
	check(reaches(ON_FAR), "through the door")
	level.area(Rect2(200, -300, 16, 300), {layer = 0, meta = {hazard = true}})
	check(not reaches(ON_FAR), "through a hazard")


func test_tiles_are_as_their_layers_script_makes_them():
	await on_grounds([Rect2(-64, 0, 496, 16)], {}, {ground = "tiles"})
	map.bake()
	check(reaches(ON_FAR), "as painted")
	level.tile_layer.set_script(Crumbling)
	level.tile_layer.notify_runtime_tile_data_update()
	check(not reaches(ON_FAR), "as the script has them")


func test_a_block_far_off_in_empty_air_costs_nothing():
	await on_grounds([HOME, Rect2(128, -32, 64, 32)], {max_air_jumps = 1})
	map.bake()
	var alone = map.data.bytes.size()
	for place in [Vector2(1e4, 1e4), Vector2(1e5, 1e5), Vector2(2000, 1e4)]:
		var block = level.box(Rect2(place, Vector2(32, 32)))
		map.bake()
		# One that can be fallen onto has the air round it mapped, as any ground has.
		if place.x != 2000:
			check(map.data.bytes.size() < alone * 1.2, "%d bytes" % map.data.bytes.size())
		same(reaches(place + Vector2(16, 0)), place.x == 2000, "a fall to %s" % place)
		block.free()


func test_a_level_past_a_limit_is_refused_and_the_good_map_is_kept():
	await on_grounds([HOME])
	map.bake()
	var bytes = map.data.bytes
	for row in 30:
		level.box(Rect2(-20000, 100 + row * 100, 40000, 8))
	expect_message("larger than one map")
	map.bake()
	same([map.data.bytes, map.is_stale(), reaches(Vector2(50, 0))], [bytes, true, true], "kept")
	check("Set bounds" in map.find_problems()[0].message, "the problem")
	map.bounds = Rect2(-200, -100, 400, 250)
	check(reaches(Vector2(100, 100)), "with bounds")
