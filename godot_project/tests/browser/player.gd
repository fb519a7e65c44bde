extends "fingers.gd"
## The autoload that plays the exported sample in a browser.

const Verdict = preload("../support/verdict.gd")


func _ready():
	await get_tree().process_frame
	var verdict = Verdict.new()
	await play(verdict)
	var has_passed = verdict.report("the sample plays by touch at %s" % get_window().size)
	print("%d passed, %d failed" % [int(has_passed), int(not has_passed)])
