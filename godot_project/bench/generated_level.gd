extends TileMapLayer
## A seeded tile level of pits, steps, ledges, planks, ladders, slopes, ice and spikes. Sizes are in
## tiles, and it scales with the body.

enum Tile { SOLID, PLANK, LADDER, ICE, SPIKES, RISE, FALL }

const MARKS: Dictionary = {climbable = TYPE_BOOL, traction = TYPE_FLOAT, hazard = TYPE_BOOL}
const DEPTH: int = 2

## Where feet can be put: the middle of the top of each tile of ground.
var tops: Array[Vector2] = []
var _size: int
var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _init(level_seed: int, length: int, tile_size: int = 16) -> void:
	_size = tile_size
	_random.seed = level_seed
	tile_set = _tiles()
	var at: Vector2i = Vector2i.ZERO
	while at.x < length:
		at = _lay_stretch(at)


func _lay_stretch(start: Vector2i) -> Vector2i:
	var width: int = _random.randi_range(4, 10)
	var ground: Tile = Tile.ICE if start.x > 0 and _random.randf() < 0.15 else Tile.SOLID
	for x: int in width:
		_lay_column(start + Vector2i(x, 0), ground)
	var middle: Vector2i = start + Vector2i(width >> 1, 0)
	match _random.randi_range(0, 5):
		0:
			for level: int in _random.randi_range(1, 3):
				_lay_shelf(middle + Vector2i(level - 1, -3 * (level + 1)), Tile.PLANK)
		1:
			_lay_shelf(middle + Vector2i(0, -_random.randi_range(4, 6)), Tile.SOLID)
		2:
			for y: int in range(1, 9):
				set_cell(middle - Vector2i(0, y), Tile.LADDER, Vector2i.ZERO)
			_lay_shelf(middle + Vector2i(1, -7), Tile.SOLID)
		3 when width > 6 and ground == Tile.SOLID:
			set_cell(middle + Vector2i.UP, Tile.SPIKES, Vector2i.ZERO)
	var end: Vector2i = start + Vector2i(width, 0)
	if _random.randf() < 0.25:
		var way: int = -1 if _random.randf() < 0.5 else 1
		_lay_column(end + Vector2i(0, mini(way, 0)), Tile.RISE if way < 0 else Tile.FALL)
		return end + Vector2i(1, way)
	return end + Vector2i(_random.randi_range(0, 4), _random.randi_range(-2, 2))


func _lay_column(top: Vector2i, tile: Tile) -> void:
	for y: int in DEPTH + 1:
		set_cell(top + Vector2i(0, y), tile if y == 0 else Tile.SOLID, Vector2i.ZERO)
	if tile in [Tile.SOLID, Tile.ICE]:
		tops.append((Vector2(top) + Vector2(0.5, 0.0)) * _size)


func _lay_shelf(left: Vector2i, tile: Tile) -> void:
	for x: int in _random.randi_range(1, 3):
		set_cell(left + Vector2i(x, 0), tile, Vector2i.ZERO)
		tops.append((Vector2(left) + Vector2(x + 0.5, 0.0)) * _size)


func _tiles() -> TileSet:
	var tiles: TileSet = TileSet.new()
	tiles.tile_size = Vector2i.ONE * _size
	tiles.add_physics_layer()
	for index: int in MARKS.size():
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(index, MARKS.keys()[index])
		tiles.set_custom_data_layer_type(index, MARKS.values()[index])
	for tile: Tile in Tile.values():
		var source: TileSetAtlasSource = TileSetAtlasSource.new()
		source.texture = ImageTexture.create_from_image(
			Image.create(16, 16, false, Image.FORMAT_L8)
		)
		tiles.add_source(source, tile)
		source.create_tile(Vector2i.ZERO)
		_shape(source.get_tile_data(Vector2i.ZERO, 0), tile)
	return tiles


func _shape(data: TileData, tile: Tile) -> void:
	data.set_custom_data("climbable", tile == Tile.LADDER)
	data.set_custom_data("hazard", tile == Tile.SPIKES)
	data.set_custom_data("traction", 0.2 if tile == Tile.ICE else 0.0)
	if tile in [Tile.LADDER, Tile.SPIKES]:
		return
	var outline: PackedVector2Array = [Vector2(-1, -1), Vector2(1, -1), Vector2.ONE, Vector2(-1, 1)]
	if tile in [Tile.RISE, Tile.FALL]:
		outline.remove_at(0 if tile == Tile.RISE else 1)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 0, Transform2D().scaled(Vector2.ONE * _size / 2) * outline)
	data.set_collision_polygon_one_way(0, 0, tile == Tile.PLANK)
