extends "../support/case.gd"
## What a move of the game's own stores, and a script that answers too late.


class Tank:
	extends RustPlatformerMove
	var fuel = 1.0
	var heat = 0


class Slow:
	extends RustPlatformerMove

	func _can_start():
		await get_tree().physics_frame
		return false


## CASES 111.
func test_stored_variables_go_by_name():
	await on_floor()
	var move = Tank.new()
	move.remembered = ["fuel"]
	hero.add_child(move)
	move.fuel = 0.25
	var saved = hero.snapshot
	move.remembered = ["heat", "fuel"]
	move.fuel = 1.0
	hero.snapshot = saved
	same([move.heat, move.fuel], [0, 0.25], "heat and fuel")


## CASES 112.
func test_an_await_does_not_count_as_true():
	await on_floor()
	var move = Slow.new()
	expect_message("Return true or false at once")
	hero.add_child(move)
	same(
		(await sample(0.2, func(): return hero.current_move)).filter(is_instance_valid),
		[],
		"starts"
	)
	move.enabled = false
	await ticks(2)
