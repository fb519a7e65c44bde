extends Node2D
## Dust and sounds, driven by the signals of the character above.

const SOFTEST_LANDING: float = 120.0

@onready var _character: RustPlatformer = get_parent()
@onready var _dust: CPUParticles2D = $Dust


func _ready() -> void:
	_character.jumped.connect(_puff.bind($Jump).unbind(1))
	_character.dashed.connect(_puff.bind($Dash))
	_character.launched.connect(_puff.bind($Spring))
	_character.landed.connect(_on_landed)


func _on_landed(impact_speed: float) -> void:
	if impact_speed > SOFTEST_LANDING:
		_puff($Land)


func _puff(sound: AudioStreamPlayer) -> void:
	if not _character.resimulating:
		_dust.restart()
		sound.play()
