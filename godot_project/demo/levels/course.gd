extends Node2D

const Ghost: GDScript = preload("../actors/ghost.gd")

var finished: bool = false
var _time: float = 0.0

@onready var _hero: RustPlatformer = $Hero
@onready var _ghost: Ghost = $Ghost
@onready var _status: Label = $Hud/Status
@onready var _respawn: Vector2 = _hero.global_position


func _physics_process(delta: float) -> void:
	if not finished:
		_time += delta
		_status.text = "%.1f s" % _time


func _exit_tree() -> void:
	_ghost.keep_this_run()


func _on_checkpoint_reached(place: Vector2) -> void:
	_respawn = place


func _on_pit_body_entered(_body: Node2D) -> void:
	_hero.teleport(_respawn)
	_ghost.note_disturbance()


func _on_finish_body_entered(_body: Node2D) -> void:
	if not finished:
		finished = true
		_hero.controls_enabled = false
		var key: String = "Again" if DisplayServer.is_touchscreen_available() else "R or (Y)"
		_status.text = "Finished in %.1f s!\nPress %s to race your ghost." % [_time, key]
		($Finish/Chime as AudioStreamPlayer).play()
