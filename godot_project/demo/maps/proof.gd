extends Resource
## An order in which a game can be finished, saved so that the player need not wait for it.

## The name of the node that each step leads to, and the map of its room at that point.
@export var targets: PackedStringArray = []
@export var maps: Array[RustPlatformerLevelMapData] = []
