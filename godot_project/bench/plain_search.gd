extends RefCounted
## The level map's baseline: a breadth-first search over step() and snapshot.

const CELL: float = 16.0
const SHORTEST: int = 6
const LONGEST: int = 24
## The direction, jump and dash.
const INPUTS: Array[Array] = [
	[Vector2(-1, 0), false, false],
	[Vector2(1, 0), false, false],
	[Vector2(0, 0), false, false],
	[Vector2(-1, 0), true, false],
	[Vector2(1, 0), true, false],
	[Vector2(0, 0), true, false],
	[Vector2(-1, 0), false, true],
	[Vector2(1, 0), false, true],
	[Vector2(0, -1), false, false],
	[Vector2(-1, 1), false, false],
	[Vector2(1, 1), false, false],
	[Vector2(0, 1), true, false],
]
const HOLDS: Array[int] = [RustPlatformer.STATE_CLIMB, RustPlatformer.STATE_LEDGE_HANG]

## Where the body stood, hung or climbed: one position for each cell.
var places: Dictionary = {}
var ticks: int = 0


func run(body: RustPlatformer, bounds: Rect2) -> void:
	var seen: Dictionary = {}
	var open: Array[PackedByteArray] = [body.snapshot]
	var next: int = 0
	while next < open.size():
		for input: Array in INPUTS:
			body.snapshot = open[next]
			var key: Vector3i = _play(body, input)
			if key in seen or not bounds.has_point(body.global_position):
				continue
			seen[key] = true
			open.append(body.snapshot)
			if body.is_on_floor() or body.move_state in HOLDS:
				places[Vector2i(key.x, key.y)] = body.global_position
		next += 1


## Whether the body has stood at the height of `point`, within a cell and its own width of it.
func has_stood_at(point: Vector2) -> bool:
	var area: Rect2 = Rect2(point, Vector2.ZERO).grow_individual(2 * CELL, 1, 2 * CELL, 1)
	return places.values().any(area.has_point)


func _play(body: RustPlatformer, input: Array) -> Vector3i:
	body.input_move = input[0]
	body.input_jump = input[1]
	body.input_dash = input[2]
	var first: Vector3i = _key(body)
	var key: Vector3i = first
	for tick: int in LONGEST:
		body.step(1.0 / 60.0)
		ticks += 1
		if tick >= SHORTEST - 1:
			key = _key(body)
			if key != first:
				break
	return key


func _key(body: RustPlatformer) -> Vector3i:
	var cell: Vector2 = (body.global_position / CELL).floor()
	var heading: Vector2 = body.velocity.sign() + Vector2.ONE
	var footing: int = 2 if body.move_state in HOLDS else int(body.is_on_floor())
	var rest: int = int(heading.x + 3 * heading.y) + 9 * footing
	rest += 27 * (body.air_jumps_left + 8 * body.air_dashes_left)
	return Vector3i(int(cell.x), int(cell.y), rest)
