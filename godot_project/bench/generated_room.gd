extends "generated_level.gd"
## A seeded room of one screen, as a level generator makes them: walls, a floor with pits and steps,
## shelves and planks. The goal is on one of those, and often cannot be reached.

const SIZE: Vector2i = Vector2i(40, 23)

var start: Vector2
var goal: Vector2


func _init(room_seed: int) -> void:
	super(room_seed, 0)
	for y: int in SIZE.y:
		_lay(Rect2i(0, y, 1, 1), Tile.SOLID)
		_lay(Rect2i(SIZE.x - 1, y, 1, 1), Tile.SOLID)
	_lay(Rect2i(0, 0, SIZE.x, 1), Tile.SOLID)
	_lay(Rect2i(0, SIZE.y - 1, 5, 1), Tile.SOLID)
	var x: int = 5
	while x < SIZE.x - 1:
		var width: int = mini(_random.randi_range(3, 7), SIZE.x - 1 - x)
		var height: int = _random.randi_range(0, 4)
		_lay(Rect2i(x, SIZE.y - height, width, height), Tile.SOLID)
		x += width
	start = Vector2(2.5, SIZE.y - 1) * _size
	for index: int in 10:
		var left: Vector2i = Vector2i(_random.randi_range(2, 33), _random.randi_range(5, 16))
		var kind: Tile = Tile.PLANK if _random.randf() < 0.4 else Tile.SOLID
		_lay(Rect2i(left, Vector2i(_random.randi_range(2, 5), 1)), kind)
		tops.append((Vector2(left) + Vector2(1.0, 0.0)) * _size)
	var is_free: Callable = func(top: Vector2) -> bool:
		return get_cell_source_id(local_to_map(top + Vector2.UP)) < 0
	var free: Array = tops.filter(is_free)
	goal = free[_random.randi() % free.size()] + Vector2.UP * _size


func _lay(cells: Rect2i, tile: Tile) -> void:
	for y: int in range(cells.position.y, cells.end.y):
		for x: int in range(cells.position.x, cells.end.x):
			set_cell(Vector2i(x, y), tile, Vector2i.ZERO)
