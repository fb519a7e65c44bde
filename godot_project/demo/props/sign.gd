@tool
extends Sprite2D

@export_multiline var text: String = "":
	set(value):
		text = value
		if is_node_ready():
			($Label as Label).text = text


func _ready() -> void:
	($Label as Label).text = text
