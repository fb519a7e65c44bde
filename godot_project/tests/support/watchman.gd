extends RefCounted
## The rules that any play must keep. After each tick, `fault()` names the one that was broken.

## How deep the engine's margin and recovery may leave a body, in pixels.
const SKIN = 0.5
## The same while something presses it, short of a crush.
const PRESSED_SKIN = 1.0
## What a one-way margin, a step or a corner may lift a body by, in pixels.
const FREE_RISE = 7.0

var case
var hero
var playground
var _ceiling = -INF
var _steady_since = 0
var _tick = 0
var _changes = []
var _last_input = null
var _last_places = []
var _last_deck = null
var _last_deck_place = Vector2.ZERO
var _last_move = null
var _last_pushed = -100
var _last_blocked = -100


func _init(test_case, level_playground):
	case = test_case
	hero = case.hero
	playground = level_playground


## `signals` are this tick's, and `was_moved` says that a script moved the character.
func fault(input, signals, was_moved):
	_tick += 1
	if input != _last_input or was_moved:
		_steady_since = _tick
		_changes.clear()
		_last_places.clear()
	_last_input = input
	if not _movers_within(3.0).is_empty():
		_last_pushed = _tick
	var faults = {
		"not finite": not (hero.position.is_finite() and hero.velocity.is_finite()),
		"outside the room":
		not Rect2(0, playground.ROOF, playground.WIDTH, 424).has_point(case.feet()),
		"inside solid ground": is_inside_solid_ground(),
		"gained energy": _gains_energy(signals, was_moved),
		"its state flickers": _flickers(signals),
		"stuck while the way is open": _is_stuck(input),
		"lost what carried it": _loses_deck(input, signals, was_moved),
	}
	return faults.find_key(true) if true in faults.values() else ""


## Something that moves can overlap a body, or push it any way at all.
func _was_just_pushed():
	return _tick - _last_pushed < case.setup.rate / 4


func is_inside_solid_ground():
	if _was_just_pushed():
		return _solids_within(-PRESSED_SKIN, Vector2.ZERO).any(
			func(hit): return not _can_move(hit.collider)
		)
	return not _solids_within(-SKIN, Vector2.ZERO).is_empty()


func _gains_energy(signals, was_moved):
	var height = -case.feet().y
	var is_given = _tick == 1 or was_moved or _was_just_pushed() or hero.is_in_zone("wind")
	is_given = is_given or "left_floor" in signals and _was_thrown_by_floor()
	is_given = is_given or "jumped" in signals or "dashed" in signals
	is_given = is_given or hero.move_state > hero.STATE_WALL_SLIDE
	is_given = (
		is_given or "state_changed" in signals and "launched" not in signals and not _is_falling()
	)
	if "launched" not in signals and (is_given or hero.is_on_floor()) or was_moved:
		_ceiling = height + case.speed().y ** 2 / (2 * 980.0)
	if is_given:
		_ceiling = maxf(_ceiling, height + case.speed().y ** 2 / (2 * 980.0))
	# A dash or a slam can start and bounce within one tick, so that its speed is never seen.
	if "launched" in signals and "dashed" in signals:
		_ceiling = maxf(
			_ceiling, height + (hero.dash_distance / hero.dash_duration) ** 2 / (2 * 980.0)
		)
	if "launched" in signals and _last_move is RustPlatformerGroundPound:
		_ceiling = maxf(_ceiling, height + _last_move.slam_speed ** 2 / (2 * 980.0))
	_last_move = hero.current_move
	return height > _ceiling + _height_of_hang() + FREE_RISE


## A lift, or a character that jumps, may be a tick's travel away again.
func _was_thrown_by_floor():
	return not _movers_within(case.height / 4 + 400.0 / case.setup.rate).is_empty()


## What the lighter gravity near the top adds to any rise.
func _height_of_hang():
	var hanging_speed = hero.jump_velocity * 0.2
	return hanging_speed ** 2 / (2 * 980.0) * (1 / hero.apex_gravity_multiplier - 1)


func _is_falling():
	var last = case.heard("state_changed").back()
	return last[1] <= hero.STATE_FALL and last[2] in [hero.STATE_FALL, hero.STATE_JUMP]


func _flickers(signals):
	if "launched" in signals:
		_changes.clear()
	elif "state_changed" in signals:
		_changes.append(_tick)
	return _changes.size() >= 8 and _tick - _changes[-8] <= 16


func _is_stuck(input):
	_last_places.append(case.feet())
	var span = case.setup.rate / 2
	if absf(input[0].x) < 1 or hero.move_state > hero.STATE_RUN:
		return false
	var is_still = _last_places.slice(-span).all(
		func(place): return place.distance_to(case.feet()) < 0.3
	)
	if is_still and not _bodies_within(-0.2, Vector2(input[0].x * 6, 0)).is_empty():
		_last_blocked = _tick
	# When what was in the way has just left, the body needs a moment to get going.
	return is_still and _last_places.size() > span and _tick - _last_blocked > case.setup.rate / 10


func _loses_deck(input, signals, was_moved):
	var deck = _last_deck
	var was_at = _last_deck_place
	_last_deck = null
	for entry in playground.decks:
		var pose = playground.place_of(entry[0], case.level)
		var place = pose.inverse() * case.feet()
		var half = entry[0].get_child(0).shape.size / 2
		if hero.is_on_floor() and absf(place.y + half.y) < 1 and absf(place.x) < half.x - 12:
			_last_deck = entry[0]
			_last_deck_place = pose.origin
	if deck == null or was_moved or "left_floor" not in signals:
		return false
	var deck_pose = playground.place_of(deck, case.level)
	# One that wraps round leaves its rider behind.
	if deck_pose.origin.distance_to(was_at) > 100:
		return false
	var place = deck_pose.inverse() * case.feet()
	var is_over_it = absf(place.x) < deck.get_child(0).shape.size.x / 2 - 2
	var has_reason = (
		input[1] or signals.any(func(each): return each in ["jumped", "dropped_through"])
	)
	has_reason = has_reason or hero.move_state > hero.STATE_WALL_SLIDE or "dashed" in signals
	return (
		is_over_it and not has_reason and _bodies_within(2.0, Vector2.ZERO).all(is_same.bind(deck))
	)


func _movers_within(margin):
	return _bodies_within(margin, Vector2.ZERO).filter(func(body): return _can_move(body))


func _can_move(body):
	return body is CharacterBody2D or (playground != null and body in playground.lifts)


func _solids_within(margin, offset):
	return _hits(margin, offset).filter(func(hit): return not _is_one_way(hit))


func _is_one_way(hit):
	if hit.collider is TileMapLayer:
		var box = Rect2(
			case.feet() - Vector2(case.half_width, case.height),
			Vector2(case.half_width * 2, case.height)
		)
		return playground.one_ways.any(
			func(each): return not each.body and each.rect.intersects(box)
		)
	return hit.collider.get_child(0).one_way_collision


func _bodies_within(margin, offset):
	return _hits(margin, offset).map(func(hit): return hit.collider)


## With the body's shapes as the server has them, grown by `margin`.
func _hits(margin, offset):
	var rid = hero.get_rid()
	var query = PhysicsShapeQueryParameters2D.new()
	query.exclude = [rid]
	var size = Vector2(case.half_width * 2, case.height)
	var found = []
	for index in PhysicsServer2D.body_get_shape_count(rid):
		query.shape_rid = PhysicsServer2D.body_get_shape(rid, index)
		if PhysicsServer2D.shape_get_type(query.shape_rid) == PhysicsServer2D.SHAPE_SEPARATION_RAY:
			continue
		var place = hero.global_transform * PhysicsServer2D.body_get_shape_transform(rid, index)
		var low = minf(size.y, hero.crouch_height) / 2
		var scale = Vector2.ONE + Vector2(minf(margin, 0) * 2 / size.x, minf(margin, 0) / low)
		query.transform = place.scaled_local(scale).translated(offset.rotated(case.level.rotation))
		query.margin = maxf(margin, 0)
		found.append_array(hero.get_world_2d().direct_space_state.intersect_shape(query))
	return found
