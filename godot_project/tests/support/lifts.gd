extends RefCounted
## Builds a RustPlatformerLift of each kind.

const KINDS = ["even", "eased", "path", "circuit", "spinning", "scripted", "animated"]


class Scripted:
	extends RustPlatformerLift

	func _pose_at(at):
		var angle = at / period * TAU
		return Transform2D(0.2 * sin(angle), end * Vector2(sin(angle), sin(angle * 2)) / 2)


## The lift is not in the tree yet. It stays within the box from zero to `end`, or its mirror.
static func make(kind, end, period):
	var lift = Scripted.new() if kind == "scripted" else RustPlatformerLift.new()
	lift.end = end
	lift.period = period
	match kind:
		"even":
			lift.easing = 0
		"eased":
			lift.wait_time = period / 8
		"path", "circuit":
			_add_path(lift, kind == "circuit")
		"spinning":
			lift.spin_turns = 0.5
	return lift


## Adds a lift of `kind` that starts as `rect`.
static func add(level, kind, rect, end, period, options = {}):
	var lift = make(kind, end, period)
	for key in options.get("properties", {}):
		lift.set(key, options.properties[key])
	if kind == "animated":
		var player = player_of(".:position", [rect.get_center(), rect.get_center() + end], period)
		lift.add_child(player)
		lift.animation_player = ^"Player"
		lift.animation = &"move"
	return level.box(rect, options, lift)


## A player whose animation "move" takes a property of its parent through `values` and back.
static func player_of(path, values, period):
	var animation = Animation.new()
	animation.length = period / 2
	animation.loop_mode = Animation.LOOP_PINGPONG
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, path)
	for index in values.size():
		animation.track_insert_key(0, period / 2 * index / (values.size() - 1), values[index])
	var player = AnimationPlayer.new()
	player.name = "Player"
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("move", animation)
	return player


static func _add_path(lift, is_closed):
	var path = Path2D.new()
	path.name = "Path"
	path.curve = Curve2D.new()
	var points = [Vector2.ZERO, lift.end * Vector2(1, 0), lift.end]
	for point in points + ([Vector2.ZERO] if is_closed else []):
		path.curve.add_point(point)
	lift.add_child(path)
	lift.path = ^"Path"
	lift.comes_back = not is_closed
	lift.easing = int(not is_closed)
