extends RefCounted
## The public API as the running engine reports it, one name to a line.

const PATH = "res://tests/promises/api.txt"
const HINTS_PATH = "res://tests/promises/inspector.txt"
const CLASSES = [
	"RustPlatformer",
	"RustPlatformerAnimator",
	"RustPlatformerDebug",
	"RustPlatformerLevelMap",
	"RustPlatformerLevelMapData",
	"RustPlatformerLift",
	"RustPlatformerLink",
	"RustPlatformerMove",
	"RustPlatformerNavigator",
	"RustPlatformerPreview",
	"RustPlatformerTuning",
]


## A method may gain arguments that have defaults, since every call of it still works.
static func keeps(now, released):
	var ends = released.split(") -> ")
	if ends.size() != 2 or not (now.begins_with(ends[0]) and now.ends_with(") -> " + ends[1])):
		return now == released
	var added = now.trim_prefix(ends[0]).trim_suffix(") -> " + ends[1]).split(", ", false)
	return Array(added).all(func(argument): return ": " in argument and " = " in argument)


static func committed():
	return Array(FileAccess.get_file_as_string(PATH).split("\n", false))


static func current():
	var lines = []
	for type in CLASSES:
		lines.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		lines.append_array(_properties(type))
		for method in ClassDB.class_get_method_list(type, true):
			if not method.name.begins_with("_") or type == "RustPlatformerMove":
				var returned = _type(method["return"])
				lines.append("%s.%s -> %s" % [type, _signature(method), returned])
		for info in ClassDB.class_get_signal_list(type, true):
			lines.append("%s signal %s" % [type, _signature(info)])
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			var value = ClassDB.class_get_integer_constant(type, constant)
			lines.append("%s.%s = %d" % [type, constant, value])
	lines.sort()
	return lines


## For the reference: each property in the Inspector, in its order, with its group and range.
static func hints():
	var lines = []
	for type in CLASSES:
		var group = ""
		for info in ClassDB.class_get_property_list(type, true):
			if info.usage & PROPERTY_USAGE_GROUP:
				group = info.name
			elif info.usage & PROPERTY_USAGE_EDITOR:
				lines.append("%s.%s | %s | %s" % [type, info.name, group, _range(info)])
	return "\n".join(lines) + "\n"


static func _range(info):
	if info.hint != PROPERTY_HINT_RANGE:
		return ""
	var parts = info.hint_string.split(",")
	var unit = info.hint_string.get_slice("suffix:", 1) if "suffix:" in info.hint_string else ""
	var low = _text(float(parts[0])) + (" or less" if "or_less" in parts else "")
	var high = _text(float(parts[1])) + ("+" if "or_greater" in parts else "")
	return ("%s to %s %s" % [low, high, unit]).strip_edges()


## Its own properties, and the inherited ones whose defaults it changes.
static func _properties(type):
	var node = ClassDB.instantiate(type)
	var parent = ClassDB.instantiate(ClassDB.get_parent_class(type))
	var lines = []
	for property in ClassDB.class_get_property_list(type):
		var stored = property.usage & PROPERTY_USAGE_STORAGE != 0
		var inherited = property.name in parent
		if property.type == TYPE_NIL or (inherited and not stored):
			continue
		var value = node.get(property.name)
		if inherited and value == parent.get(property.name):
			continue
		var default = "" if property.name == "snapshot" else " = " + _text(value)
		var kind = _type(property)
		lines.append(
			"%s.%s: %s%s%s" % [type, property.name, kind, default, " stored" if stored else ""]
		)
	if node is Node:
		node.free()
		parent.free()
	return lines


static func _type(info):
	if info.type == TYPE_ARRAY and info.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % info.hint_string.get_slice(":", info.hint_string.count(":"))
	if info.type == TYPE_NIL and info.usage & PROPERTY_USAGE_NIL_IS_VARIANT:
		return "Variant"
	return str(info["class_name"]) if info.type == TYPE_OBJECT else type_string(info.type)


static func _signature(info):
	var arguments = info.args.map(func(arg): return "%s: %s" % [arg.name, _type(arg)])
	for index in info.default_args.size():
		arguments[index - info.default_args.size()] += " = " + _text(info.default_args[index])
	return "%s(%s)" % [info.name, ", ".join(arguments)]


## The same in every engine version, which str() is not.
static func _text(value):
	if value is Vector2:
		return "(%s, %s)" % [_text(value.x), _text(value.y)]
	if value is Rect2:
		return "(%s, %s)" % [_text(value.position), _text(value.size)]
	if value == null or value is PackedByteArray or value is PackedStringArray:
		return "null" if value == null else str(Array(value))
	if value is float:
		return ("%.4f" % value).rstrip("0").rstrip(".")
	return str(value) if value is int or value is bool else '"%s"' % value
