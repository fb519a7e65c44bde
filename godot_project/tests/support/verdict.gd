extends RefCounted
## The checks of one test.

## Names the set-up that a failure came from.
var context = ""
var _checks = 0
var _failures = []


func check(condition, what):
	_checks += 1
	if not condition:
		_failures.append("%s %s" % [what, context])
	return condition


func report(title):
	if _checks == 0:
		_failures.append("it checked nothing")
	for failure in _failures.slice(0, 999 if OS.has_environment("EVERY_FAILURE") else 8):
		print("  ", failure)
	print("ok " if _failures.is_empty() else "FAIL ", title)
	return _failures.is_empty()
