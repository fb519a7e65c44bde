extends Node2D
## Builds test levels. Options: one_way, margin, layer, and any surface metadata under meta.

const Lift = preload("lift.gd")
const TILE = 16
const RISING = [Vector2(-8, 8), Vector2(8, -8), Vector2(8, 8)]
const SINKING = [Vector2(-8, -8), Vector2(8, 8), Vector2(-8, 8)]
const SURFACES = {
	traction = TYPE_FLOAT,
	bounce = TYPE_FLOAT,
	climbable = TYPE_BOOL,
	slick = TYPE_BOOL,
	wind = TYPE_VECTOR2,
	launch_height = TYPE_FLOAT,
	hazard = TYPE_BOOL,
	water = TYPE_BOOL,
}

var setup
var tile_layer
var _tile_kinds = {}


## Ground of the set-up's kind. Its left, right and top lie on the tile grid.
func ground(rect, options = {}):
	match setup.ground:
		"tiles":
			return tiles(rect, options)
		"polygon":
			return polygon(_corners(rect), options)
	return box(rect, options)


func box(rect, options = {}, body = StaticBody2D.new()):
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = rect.size
	body.position = rect.get_center()
	return _add(body, collider, options)


func polygon(points, options = {}):
	var collider = CollisionPolygon2D.new()
	collider.polygon = PackedVector2Array(points)
	return _add(StaticBody2D.new(), collider, options)


## Solid ground under a line of points that runs from left to right.
func hills(points):
	return polygon(points + [Vector2(points[-1].x, 3000), Vector2(points[0].x, 3000)])


## A hill with sides of 45°, from x = 0 to 432, which stands on y = 0.
func hill_of_tiles():
	for row in 12:
		var y = -16 * (row + 1)
		tiles(Rect2(row * 16, y, 16, 16), {outline = RISING})
		tiles(Rect2(row * 16 + 16, y, 400 - row * 32, 16))
		tiles(Rect2(416 - row * 16, y, 16, 16), {outline = SINKING})


## A quarter pipe that rises to the right from `foot`, or to the left for a negative radius.
func bank(foot, radius, sides):
	var points = [foot + Vector2(radius * 1.1, -absf(radius)), foot + Vector2(radius * 1.1, 8)]
	points.append(foot + Vector2(0, 8))
	for side in sides + 1:
		var angle = PI / 2 * side / sides
		points.append(foot + Vector2(radius * sin(angle), absf(radius) * (cos(angle) - 1)))
	return polygon(points)


func lift(rect, options = {}):
	return box(rect, options, Lift.new())


func area(rect, options = {}):
	return box(rect, options, Area2D.new())


func gravity_area(rect, gravity):
	var zone = area(rect)
	zone.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	zone.gravity_direction = gravity.normalized().rotated(rotation)
	zone.gravity = gravity.length()
	return zone


## A rectangle under 16 px high gives tiles that thin. The option `outline` gives any other shape.
func tiles(rect, options = {}):
	var outline = _corners(Rect2(-8, -8, TILE, minf(rect.size.y, TILE)))
	var kind = _tile_kind(options.merged({outline = outline}))
	for x in range(rect.position.x / TILE, rect.end.x / TILE):
		for y in range(rect.position.y / TILE, ceili(rect.end.y / TILE)):
			tile_layer.set_cell(Vector2i(x, y), kind, Vector2i.ZERO)
	return tile_layer


## Gives `body` the set-up's collider and puts its feet at `feet`.
func place(body, feet):
	for part in _parts():
		var collider = CollisionShape2D.new()
		collider.shape = part[0]
		collider.position = setup.offset + part[1]
		body.add_child(collider)
	body.scale = Vector2.ONE * setup.scale
	body.position = feet - feet_offset()
	body.up_direction = Vector2.UP.rotated(rotation)
	add_child(body)
	return body


## An area, or tiles without collision, by the set-up's kind of ground.
func zone(rect, meta):
	if setup.ground == "tiles":
		return tiles(rect, {meta = meta, outline = []})
	return area(rect, {meta = meta})


func feet_offset():
	return (setup.offset + Vector2(0, setup.size.y / 2)) * setup.scale


## Each shape of the set-up's body, with its place.
func _parts():
	var size = setup.size
	var main = RectangleShape2D.new()
	main.size = size
	match setup.shape:
		"capsule":
			main = CapsuleShape2D.new()
			main.radius = size.x / 2
			main.height = size.y
		"circle":
			main = CircleShape2D.new()
			main.radius = size.y / 2
		"polygon":
			main = ConvexPolygonShape2D.new()
			var half = [Vector2(3, -5), Vector2(5, -3), Vector2(5, 4), Vector2(3, 5)]
			var points = half + half.map(func(point): return -point)
			main.points = points.map(func(point): return point * size / 10)
		"several":
			main.size.y = size.y * 0.75
			var head = CircleShape2D.new()
			head.radius = minf(size.x, size.y) / 2 - 1
			return [[main, Vector2(0, size.y / 8)], [head, Vector2(0, head.radius - size.y / 2)]]
		"ray":
			main.size.y = size.y * 0.75
			var foot = SeparationRayShape2D.new()
			foot.length = size.y / 2
			return [[main, Vector2(0, -size.y / 8)], [foot, Vector2.ZERO]]
	return [[main, Vector2.ZERO]]


func _add(body, collider, options):
	collider.one_way_collision = options.get("one_way", false)
	collider.one_way_collision_margin = options.get("margin", 1.0)
	body.collision_layer = options.get("layer", 1)
	for key in options.get("meta", {}):
		body.set_meta(key, options.meta[key])
	body.add_child(collider)
	add_child(body)
	return body


func _tile_kind(options):
	if tile_layer == null:
		_add_tile_layer()
	if str(options) not in _tile_kinds:
		var source = TileSetAtlasSource.new()
		source.texture = PlaceholderTexture2D.new()
		source.texture.size = Vector2(TILE, TILE)
		source.use_texture_padding = false
		_tile_kinds[str(options)] = tile_layer.tile_set.add_source(source)
		source.create_tile(Vector2i.ZERO)
		var data = source.get_tile_data(Vector2i.ZERO, 0)
		if not options.outline.is_empty():
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, options.outline)
			data.set_collision_polygon_one_way(0, 0, options.get("one_way", false))
			data.set_collision_polygon_one_way_margin(0, 0, options.get("margin", 1.0))
		data.set_constant_linear_velocity(0, options.get("velocity", Vector2.ZERO))
		for key in options.get("meta", {}):
			data.set_custom_data(key, options.meta[key])
	return _tile_kinds[str(options)]


func _add_tile_layer():
	var tile_set = TileSet.new()
	tile_set.add_physics_layer()
	for key in SURFACES:
		var index = tile_set.get_custom_data_layers_count()
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, key)
		tile_set.set_custom_data_layer_type(index, SURFACES[key])
	tile_layer = TileMapLayer.new()
	tile_layer.tile_set = tile_set
	# Godot 4.3 and 4.4 have no such setting, and always give each tile a body of its own.
	if OS.has_environment("PHYSICS_QUADRANT_SIZE"):
		tile_layer.set("physics_quadrant_size", int(OS.get_environment("PHYSICS_QUADRANT_SIZE")))
	add_child(tile_layer)


func _corners(rect):
	var end = rect.end
	return [rect.position, Vector2(end.x, rect.position.y), end, Vector2(rect.position.x, end.y)]
