@tool
class_name RustPlatformerLibraryCheck
extends ResourceFormatSaver
## Warns when the addon's library did not load. Games have no use for this class.
##
## It saves nothing. A saver is the one kind of script that Godot starts without being told to.

const ADVICE: String = (
	"RustPlatformer's library for this platform did not load, so its nodes are missing. "
	+ "Do not save a scene that holds one: its signal connections and the changes made to its "
	+ "instances would be lost. Install a zip of the addon that has this platform, and restart."
)
const FRAMES_TO_SETTLE: int = 30

var _quiet_frames: int = 0


func _init() -> void:
	if Engine.is_editor_hint() and not ClassDB.class_exists(&"RustPlatformer"):
		_watch_frames.call_deferred()


func _recognize(_resource: Resource) -> bool:
	return false


## A connection, since the editor's reloading of scripts would cancel an `await`.
func _watch_frames() -> void:
	var tree: SceneTree = Engine.get_main_loop()
	tree.process_frame.connect(_warn_once_settled)


## An addon that was just unzipped loads its library at the end of the editor's scan.
func _warn_once_settled() -> void:
	var editor: Object = Engine.get_singleton(&"EditorInterface")
	_quiet_frames = 0 if editor.get_resource_filesystem().is_scanning() else _quiet_frames + 1
	if _quiet_frames < FRAMES_TO_SETTLE:
		return
	var tree: SceneTree = Engine.get_main_loop()
	tree.process_frame.disconnect(_warn_once_settled)
	if ClassDB.class_exists(&"RustPlatformer"):
		return
	push_error(ADVICE)
	var dialog: AcceptDialog = AcceptDialog.new()
	dialog.title = "RustPlatformer"
	dialog.dialog_text = ADVICE
	dialog.dialog_autowrap = true
	dialog.exclusive = false
	dialog.confirmed.connect(dialog.queue_free)
	editor.popup_dialog_centered(dialog, Vector2i(560, 0))
