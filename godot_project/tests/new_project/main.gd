extends Node2D


func _ready():
	var results = []
	await _hold([], 10)
	await _hold(["move_right"], 30)
	results.append($Hero.position.x > 100)
	await _hold(["jump"], 25)
	results.append(absf($Hero.position.y + 81.6) < 1)
	await _hold([], 40)
	await _hold(["move_down", "jump"], 20)
	results.append($Hero.position.y > 50)
	print("runs, jumps, drops: ", results)
	print("%d passed, %d failed" % [results.count(true), results.count(false)])
	get_tree().quit()


func _hold(actions, ticks):
	actions.map(Input.action_press)
	for tick in ticks:
		await get_tree().physics_frame
	actions.map(Input.action_release)
