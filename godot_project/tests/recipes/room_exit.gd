extends Area2D

@export var entrance: Node2D


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(body: Node2D) -> void:
	if body is RustPlatformer:
		body.teleport(entrance.global_position, true)
