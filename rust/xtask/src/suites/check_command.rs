//! Runs `check_levels.gd`, the command for a game's own CI, on good levels and on bad ones.

use std::fs;

use anyhow::{Result, ensure};

use crate::project::Project;

const BROKEN: &str = "res://tests/support/broken_level.tscn";
/// What a level's script does as it starts, and what the command must say of that level.
const MISBEHAVIOURS: [(&str, &str); 8] = [
    ("Engine.time_scale = 0.0", "The nearest miss is from"),
    // A key that lies at the start is not used up while the level is watched.
    (
        "var key = Area2D.new(); key.add_child($Ground/Shape.duplicate()); add_child(key); \
         key.set_meta('grants', 'key'); $Exit.set_meta('opens_with', 'key'); \
         key.body_entered.connect(func(body): if body == $Hero: key.queue_free())",
        "The player holds key",
    ),
    ("get_tree().quit()", "It quit or crashed"),
    (
        "get_tree().change_scene_to_file.call_deferred('res://demo/menu.tscn')",
        "could not be checked",
    ),
    ("$Map.free()", "could not be checked"),
    ("this is no GDScript", "A script failed: Parse Error"),
    ("$Hero.name = 'Other'", "It could not be baked"),
    (
        "$Exit.name = 'Ex\\\\nit\\\\u001b[2J'; $Map.goal = $Map.get_path_to(get_child(2))",
        r"Ex\u000ait\u001b[2J",
    ),
];

pub fn run(sample: &Project) -> Result<()> {
    check_report(sample)?;
    let cases = [
        (BROKEN, false, "at (300, -200): The goal \"Exit\" cannot be reached. The nearest miss"),
        ("res://demo/menu.tscn", false, "It has no RustPlatformerLevelMap"),
        ("res://nowhere", false, "This is not a scene or a folder"),
    ];
    for (argument, passes, wanted) in cases {
        let (has_passed, said, errors) = check(sample, &[argument])?;
        ensure!(
            has_passed == passes && said.contains(wanted) && errors.is_empty(),
            "check_levels.gd on {argument} said:\n{said}{errors}"
        );
        println!("ok check_levels.gd on {argument}");
    }
    check_misbehaving_levels(sample)
}

fn check_report(sample: &Project) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("report.html");
    let option = format!("--report={}", path.display());
    let (has_passed, said, errors) = check(sample, &["res://demo/levels", &option])?;
    ensure!(
        has_passed
            && said.contains("Baked room 3: ")
            && said.contains("Problems: 0.")
            && errors.is_empty(),
        "check_levels.gd on the sample said:\n{said}{errors}"
    );
    let page = fs::read_to_string(path)?;
    ensure!(page.contains("It can be finished. Rooms: 3."), "the report lacks the keep:\n{page}");
    println!("ok check_levels.gd on the sample, with a report");
    Ok(())
}

/// They are checked in one run, in which none may spoil the check of those after it.
fn check_misbehaving_levels(sample: &Project) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (index, (code, _)) in MISBEHAVIOURS.iter().enumerate() {
        let scene = format!(
            "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"{BROKEN}\" id=\"1\"]\n\
             [sub_resource type=\"GDScript\" id=\"code\"]\n\
             script/source = \"extends Node2D\nfunc _ready():\n\t{code}\n\"\n\
             [node name=\"Level\" instance=ExtResource(\"1\")]\nscript = SubResource(\"code\")\n"
        );
        fs::write(folder.path().join(format!("level_{index}.tscn")), scene)?;
    }
    let missing = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://gone.tscn\" id=\"1\"]\n\
                   [node name=\"Level\" instance=ExtResource(\"1\")]\n";
    fs::write(folder.path().join(format!("level_{}.tscn", MISBEHAVIOURS.len())), missing)?;
    let (has_passed, said, _) = check(sample, &[&folder.path().to_string_lossy()])?;
    let wanted = MISBEHAVIOURS.iter().map(|(_, wanted)| *wanted).chain(["cannot be loaded"]);
    for (index, wanted) in wanted.enumerate() {
        let says =
            |line: &str| line.contains(&format!("level_{index}.tscn")) && line.contains(wanted);
        ensure!(said.lines().any(says), "check_levels.gd did not say {wanted:?}:\n{said}");
    }
    ensure!(
        !has_passed && !said.contains('\u{1b}'),
        "check_levels.gd passed, or printed an escape code"
    );
    println!("ok check_levels.gd on levels that misbehave");
    Ok(())
}

/// Returns whether it passed, and its output and its errors.
fn check(sample: &Project, arguments: &[&str]) -> Result<(bool, String, String)> {
    let mut command = sample.script("res://addons/rust_platformer/check_levels.gd");
    let output = command.arg("--").args(arguments).output()?;
    let [said, errors] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    Ok((output.status.success(), said, errors))
}
