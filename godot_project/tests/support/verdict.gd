extends RefCounted
## The checks of one test.

## Names the set-up that a failure came from.
var context = ""
var _checks = 0
var _failures = 0


func check(condition, what):
	_checks += 1
	if not condition:
		_fail("%s %s" % [what, context])
	return condition


func report(title):
	if _checks == 0:
		_fail("it checked nothing")
	print("ok " if _failures == 0 else "FAIL ", title)
	return _failures == 0


## It is printed at once, so that a long run which is cut short still shows it.
func _fail(text):
	_failures += 1
	if _failures <= 8 or OS.has_environment("EVERY_FAILURE"):
		print("  ", text)
