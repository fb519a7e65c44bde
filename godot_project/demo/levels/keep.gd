extends Node2D
## Three rooms, a key, a door and an air jump. This script plays by the marks that the map reads.

## The hero has taken something, gone through a doorway, or finished.
signal progressed

const HALL: String = "res://demo/rooms/hall.tscn"
const NEWS: Dictionary = {
	"air_jump": "You can jump again in the air!", "key": "The key! The door in the hall is open."
}

var finished: bool = false
var held: Array[String] = []

@onready var room: Node2D = $Hall
@onready var _hero: RustPlatformer = $Hero
@onready var _status: Label = $Hud/Status


func _ready() -> void:
	_furnish()


func _physics_process(_delta: float) -> void:
	for link: RustPlatformerLink in room.find_children("*", "RustPlatformerLink"):
		if _hero.global_position.distance_to(link.global_position) < 8.0:
			_enter(link.end_scene, link.end_node)
			progressed.emit()
			return


func start_again() -> void:
	finished = false
	held.clear()
	_enter(HALL, ^"Sign")


func _enter(scene: String, arrival: NodePath) -> void:
	remove_child(room)
	room.queue_free()
	room = (load(scene) as PackedScene).instantiate()
	# First, or the new room's areas would meet the hero where it left the old one.
	_hero.teleport((room.get_node(arrival) as Node2D).position)
	add_child(room)
	_status.text = ""
	_furnish()


func _furnish() -> void:
	_hero.max_air_jumps = held.count("air_jump")
	for node: Node in room.get_children():
		if node.get_meta(&"grants", "") in held or node.get_meta(&"opens_with", "") in held:
			node.queue_free()
		elif node.has_meta(&"grants"):
			(node as Area2D).body_entered.connect(_take.bind(node).unbind(1))
		elif node.name == &"Finish":
			(node as Area2D).body_entered.connect(_finish.unbind(1))


func _take(prize: Node) -> void:
	held.append(prize.get_meta(&"grants"))
	_hero.max_air_jumps = held.count("air_jump")
	_status.text = NEWS[held[-1]]
	($Chime as AudioStreamPlayer).play()
	prize.queue_free()
	progressed.emit()


func _finish() -> void:
	finished = true
	_status.text = "Finished!"
	progressed.emit()
