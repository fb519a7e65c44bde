extends RefCounted
## Makes the benchmark's kinds of character.

const Classic: GDScript = preload("classic.gd")
const Setups: GDScript = preload("res://tests/support/setups.gd")
const FRAMES: SpriteFrames = preload("res://demo/art/hero_frames.tres")
const SETTINGS: Dictionary = {
	"every move": Setups.EVERY_MOVE,
	"can_sleep": {can_sleep = true},
	"step()": {auto_step = false},
	"zones": {zones_enabled = true},
	"ladders": {climb_enabled = true},
	"50 layers apart": {climb_enabled = true},
	"50 layers behind": {climb_enabled = true},
}


static func character(kind: String) -> CharacterBody2D:
	if kind == "classic":
		return Classic.new()
	var body: RustPlatformer = RustPlatformer.new()
	var settings: Dictionary = SETTINGS.get(kind, {})
	for property: String in settings:
		body.set(property, settings[property])
	if kind == "idle own move":
		var pound: RustPlatformerMove = RustPlatformerGroundPound.new()
		pound.action = &"tune"
		body.add_child(pound)
	if kind in ["50 children", "animator"]:
		for index: int in 49:
			body.add_child(Node2D.new())
		var sprite: AnimatedSprite2D = AnimatedSprite2D.new()
		sprite.sprite_frames = FRAMES
		sprite.play(&"run")
		body.add_child(sprite)
	if kind == "animator":
		body.add_child(RustPlatformerAnimator.new())
	return body
