extends Node
## Plays the sample by touch, from its menu. The engine tests and the browser both run this.

const LEVELS = ["Course", "Keep", "OwnMoves", "FeelLab", "TwoPlayers", "TopDown"]
## In pixels of the window.
const LEAST_SIZE = 44.0

var _verdict


func play(verdict):
	_verdict = verdict
	Input.emulate_touch_from_mouse = true
	get_tree().change_scene_to_file("res://demo/menu.tscn")
	await _frames(6)
	for title in LEVELS:
		var choice = _find(title)
		_check_target(choice.get_global_rect(), title)
		await _tap(choice.get_global_rect().get_center())
		if _check(get_tree().current_scene.name == title, "the menu opens " + title):
			await _play_level(title)
	Input.emulate_touch_from_mouse = false


func _play_level(title):
	var is_upright = get_window().size.y > get_window().size.x
	_check(_scale() > 0.85 and (_view().size.y > _view().size.x) == is_upright, "the game's size")
	var buttons = get_tree().current_scene.find_children("*", "TouchScreenButton", true, false)
	for button in buttons:
		var area = Rect2(button.global_position, Vector2.ZERO).grow(button.radius)
		_check_target(area, "%s in %s" % [button.name, title])
		for other in buttons.filter(func(it): return it != button):
			var gap = other.global_position.distance_to(button.global_position)
			_check(gap >= other.radius + button.radius, "%s is clear of %s" % [button, other])
	var hero = _find("One" if title == "TwoPlayers" else "Hero")
	var start = hero.position.x
	var right = _find("move_right*").global_position
	_touch(0, right, true)
	if title == "FeelLab":
		await _tune_with_second_finger(hero)
	await _frames(20)
	_touch(0, right, false)
	_check(hero.position.x > start + 10, "the hero runs in " + title)
	var shown = hero.get_global_transform_with_canvas().origin
	_check(Rect2(0, 0, _view().size.x, 360).has_point(shown), "the hero is seen at %s" % shown)
	if title == "TwoPlayers":
		_check(_find("move_down_p1") and _find("move_down_p2"), "each player has Down")
	for map in get_tree().current_scene.find_children("*", "RustPlatformerLevelMap"):
		_check(title != "Course" or not map.is_stale(), "%s is shipped baked" % map.name)
	var restarts = []
	var note_restart = func(level): restarts.append(level)
	get_tree().root.child_entered_tree.connect(note_restart)
	await _tap(_find("restart").global_position)
	get_tree().root.child_entered_tree.disconnect(note_restart)
	_check(restarts.size() == 1, "Again restarts %s once: %d" % [title, restarts.size()])
	await _tap(_find("menu").global_position)
	_check(get_tree().current_scene.name == "Menu", "Menu leaves " + title)


func _tune_with_second_finger(hero):
	var tuner = _find("Preset").get_parent()
	_check_target(tuner.get_global_transform() * tuner.track.grow(tuner.KNOB_RADIUS), "the slider")
	for property in ["coyote_time", "jump_buffer_time"]:
		await _tap(tuner.global_position + tuner.track.get_center(), 1)
		_check(is_equal_approx(hero.get(property), 0.15), "a second finger sets " + property)
		await _tap(_find("Next").global_position, 1)


## The finger stays down over several frames, and trembles, as a real one does.
func _tap(place, finger = 0):
	_touch(finger, place, true)
	for frame in 4:
		await _frames(1)
		var drag = InputEventScreenDrag.new()
		drag.index = finger
		drag.position = get_window().get_final_transform() * (place + Vector2.DOWN * (frame % 2))
		Input.parse_input_event(drag)
	_touch(finger, place, false)
	await _frames(6)


func _touch(finger, place, is_down):
	var event = InputEventScreenTouch.new()
	event.index = finger
	event.pressed = is_down
	event.position = get_window().get_final_transform() * place
	Input.parse_input_event(event)


func _check_target(area, what):
	var size = area.size * _scale()
	_check(minf(size.x, size.y) >= LEAST_SIZE and _view().encloses(area), "%s: %s" % [what, size])


func _check(condition, what):
	return _verdict.check(condition, what)


func _find(title):
	return get_tree().current_scene.find_child(title, true, false)


func _view():
	return get_viewport().get_visible_rect()


func _scale():
	return get_window().get_final_transform().get_scale().x


func _frames(count):
	for frame in count:
		await get_tree().process_frame
