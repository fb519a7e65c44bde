extends RustPlatformer
## What enemies share: a hero that lands on one flattens it, and any other touch throws the hero.

signal struck

const BOUNCE_HEIGHT: float = 48.0
const KNOCKBACK: Vector2 = Vector2(260.0, -180.0)
## A hero in the air with its feet this far above the enemy's wins, even on the way up.
const UPPER_HAND: float = 8.0

var is_harmless: bool = false
## A hero that it has thrown against a wall may fall back on it, which is no stomp.
var _has_thrown_hero: bool = false


func _on_touched(hero: RustPlatformer) -> void:
	if _has_thrown_hero or Input.is_action_pressed(&"rewind"):
		return
	var from_here: Vector2 = hero.global_position - global_position
	var is_above: bool = from_here.y < -UPPER_HAND and not hero.is_on_floor()
	if hero.velocity.y > 0.0 or is_above:
		hero.launch_to_height(BOUNCE_HEIGHT)
		_flatten()
	elif not is_harmless:
		hero.launch(KNOCKBACK * Vector2(signf(from_here.x), 1.0), 0.3)
		_has_thrown_hero = true
		hero.landed.connect(_on_hero_landed, CONNECT_ONE_SHOT)
		struck.emit()


func _on_hero_landed(_impact_speed: float) -> void:
	_has_thrown_hero = false


func _flatten() -> void:
	set_deferred(&"process_mode", PROCESS_MODE_DISABLED)
	var sprite: Node2D = $Sprite
	sprite.scale *= Vector2(1.3, 0.4)
	sprite.position.y *= 0.4
	var fade: Tween = create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS)
	fade.tween_property(self, ^"modulate:a", 0.0, 0.2).set_delay(0.2)
	fade.tween_callback(queue_free)
