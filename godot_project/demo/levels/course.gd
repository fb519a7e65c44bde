extends Node2D

const FallFade: GDScript = preload("../ui/fall_fade.gd")
const Ghost: GDScript = preload("../actors/ghost.gd")
const Guide: GDScript = preload("../actors/guide.gd")
const Star: GDScript = preload("../props/star.gd")

var finished: bool = false
var stars: int = 0
var _time: float = 0.0

@onready var _hero: RustPlatformer = $Hero
@onready var _ghost: Ghost = $Ghost
@onready var _guide: Guide = $Hero/Guide
@onready var _score: Label = $Hud/Score
@onready var _all_stars: int = $Stars.get_child_count()
@onready var _respawn: Vector2 = _hero.global_position


func _ready() -> void:
	for star: Star in $Stars.get_children():
		star.collected.connect(func() -> void: stars += 1)


func _physics_process(delta: float) -> void:
	if not finished:
		_time += delta
	if Input.is_action_pressed(&"rewind"):
		_ghost.note_disturbance()
	var clock: String = "Not timed" if _guide.has_played else "%.1f s" % _time
	_score.text = "Stars %d/%d\n%s" % [stars, _all_stars, clock]


func _exit_tree() -> void:
	if not (finished or _guide.has_played):
		_ghost.end_run(INF)


func _on_checkpoint_reached(place: Vector2) -> void:
	_respawn = place


func _on_pit_body_entered(_body: Node2D) -> void:
	if Input.is_action_pressed(&"rewind"):
		return
	_hero.teleport(_respawn)
	_ghost.note_disturbance()
	($Hud/FallFade as FallFade).play()


func _on_finish_body_entered(_body: Node2D) -> void:
	if not finished:
		finished = true
		_guide.hand_back()
		_hero.controls_enabled = false
		($Hud/Status as Label).text = _result()
		if not _guide.has_played:
			_ghost.end_run(_time)
		($Finish/Chime as AudioStreamPlayer).play()


func _result() -> String:
	var key: String = "Again" if DisplayServer.is_touchscreen_available() else "R or (Y)"
	if _guide.has_played:
		return "The navigator played this run.\nYour turn: press %s." % key
	var race: String = ""
	if _time < Ghost.best_time and Ghost.best_time < INF:
		race = "You beat your ghost by %.2f s.\n" % (Ghost.best_time - _time)
	elif Ghost.best_time < INF:
		race = "Your ghost won by %.2f s.\n" % (_time - Ghost.best_time)
	return "Finished in %.1f s!\n%sPress %s to race your ghost." % [_time, race, key]
