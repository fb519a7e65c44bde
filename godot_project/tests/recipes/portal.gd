extends RustPlatformerNavigator


func _ready() -> void:
	link_reached.connect(_cross)


func _cross(link: RustPlatformerLink) -> void:
	var character: RustPlatformer = get_parent()
	var across: Vector2 = link.to_global(link.end) - link.global_position
	character.teleport(character.global_position + across)
