extends Node2D
## One obstacle for each of the moves in addons/rust_platformer/moves.

const FallFade: GDScript = preload("../ui/fall_fade.gd")
const STONE: Vector2i = Vector2i(5, 3)
const SLACK_ROPE: Vector2 = Vector2(0, 124)

var finished: bool = false

@onready var _hero: RustPlatformer = $Hero
@onready var _ground: TileMapLayer = $Ground
@onready var _cord: Line2D = $Rope/Cord
@onready var _swing: RustPlatformerMove = $Hero/RopeSwing
@onready var _respawn: Vector2 = _hero.global_position


func _physics_process(delta: float) -> void:
	var end: Vector2 = _cord.points[1].move_toward(SLACK_ROPE, 200.0 * delta)
	if _hero.current_move == _swing:
		end = _cord.to_local(_swing.get_body_point(Vector2.ZERO))
	_cord.set_point_position(1, end)


func _on_slammed() -> void:
	for cell: Vector2i in _ground.get_used_cells_by_id(0, STONE):
		if _ground.map_to_local(cell).distance_to(_hero.position) < 28.0:
			_ground.erase_cell(cell)


func _on_checkpoint_reached(place: Vector2) -> void:
	_respawn = place


func _on_hero_touched_hazard(_source: Node) -> void:
	_hero.teleport(_respawn)
	($Hud/FallFade as FallFade).play()


func _on_finish_reached(_place: Vector2) -> void:
	finished = true
	($Hud/Status as Label).text = "Finished!\nCopy any of these scripts to start a move of your own."
