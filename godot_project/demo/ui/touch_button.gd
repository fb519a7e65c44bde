extends TouchScreenButton
## A round button that draws itself: an arrow when `arrow` is set, or else `caption`.

const INK: Color = Color(1.0, 0.945, 0.84)
const SHADE: Color = Color(0.133, 0.125, 0.227)
const FONT: Font = preload("../art/font.fnt")
const FONT_SIZE: int = 10

var radius: float = 25.0
var arrow: Vector2 = Vector2.ZERO
var caption: String = ""


func _ready() -> void:
	var circle: CircleShape2D = CircleShape2D.new()
	# The arrows overlap, so that a thumb between two holds both.
	circle.radius = radius * (1.0 if arrow == Vector2.ZERO else 1.3)
	shape = circle
	shape_visible = false
	pressed.connect(queue_redraw)
	released.connect(queue_redraw)


func _draw() -> void:
	draw_circle(Vector2.ZERO, radius, Color(SHADE, 0.75 if is_pressed() else 0.4))
	draw_arc(Vector2.ZERO, radius, 0.0, TAU, 32, Color(INK, 0.7), 1.0, true)
	var tip: Vector2 = arrow * radius * 0.4
	if arrow != Vector2.ZERO:
		var base: Vector2 = tip * -0.6
		draw_colored_polygon([tip, base + tip.orthogonal(), base - tip.orthogonal()], INK)
	var start: Vector2 = Vector2(-radius, 3.0)
	draw_string(FONT, start, caption, HORIZONTAL_ALIGNMENT_CENTER, radius * 2.0, FONT_SIZE, INK)
