//! What the format promises to a later and to an earlier version.

use rust_platformer_core::*;

use crate::support::*;

const HEADER: &[u8] = b"RPs\x02";

fn decode(sections: &[u8]) -> Result<Snapshot, SnapshotError> {
    Snapshot::decode(&[HEADER, sections, &[0]].concat())
}

#[test]
fn a_default_takes_no_section() {
    assert_eq!(Snapshot::default().encode(), [HEADER, &[0]].concat());
}

#[test]
fn a_section_may_lack_its_last_fields() {
    // The dash's memory, as a version with only its first field would have written it.
    let state = decode(&[37, 1, 1]).map(|snapshot| snapshot.state);
    assert_eq!(state.map(|state| state.air_dashes_left(&EVERY_MOVE)), Ok(0));
}

#[test]
fn what_a_later_version_added_is_refused_and_not_dropped() {
    assert_eq!(decode(&[200, 1, 1]), Err(SnapshotError::Newer));
    assert_eq!(decode(&[16, 2, 1, 1]), Err(SnapshotError::Newer));
    assert_eq!(Snapshot::decode(b"RPs\x03\0"), Err(SnapshotError::Newer));
}

#[test]
fn what_no_version_wrote_is_damaged() {
    let speed = |number: f32| [&[17, 4][..], &number.to_le_bytes()].concat();
    assert!(decode(&speed(5.0)).is_ok());
    let twice = [16, 1, 1, 16, 1, 2];
    let owned_by_no_move = [18, 2, 1, MoveState::Run as u8];
    for sections in [&speed(f32::NAN)[..], &speed(1e30), &twice, &owned_by_no_move, &[0, 0]] {
        assert_eq!(decode(sections), Err(SnapshotError::Damaged), "{sections:?}");
    }
    assert_eq!(Snapshot::decode(b"RPs\0\0"), Err(SnapshotError::Damaged));
}

#[test]
fn the_most_modifiers_fit_and_one_byte_too_many_does_not() {
    let mut snapshot = Snapshot::default();
    let add = |id: u32| snapshot.modifiers.insert(id.to_string(), [("speed".into(), 1.0)].into());
    assert_eq!((0..10_000).map(add).find_map(Result::err), Some(ModifierError::TooMany));
    assert_eq!(snapshot.modifiers.insert("0".into(), [("speed".into(), 2.0)].into()), Ok(()));
    let mut bytes = snapshot.encode();
    assert!(bytes.len() > 30_000);
    assert_eq!(Snapshot::decode(&bytes), Ok(snapshot));
    bytes.resize(Snapshot::LARGEST + 1, 0);
    assert_eq!(Snapshot::decode(&bytes), Err(SnapshotError::TooLarge(64_001)));
}

#[test]
fn each_refusal_names_its_remedy() {
    for (error, remedy) in [
        (SnapshotError::Foreign, "Write only what was read"),
        (SnapshotError::Newer, "Update the addon"),
        (SnapshotError::TooLarge(70_000), "70000 bytes are more than the 64000"),
        (SnapshotError::Damaged, "Store and send all"),
    ] {
        assert!(error.to_string().contains(remedy), "{error}");
    }
}

#[test]
fn the_hosts_part_comes_back_whole_unless_it_is_unsound() {
    let own = MoveRecord {
        name: "Jetpack".into(),
        press: Some(0.1),
        variables: vec![1, 0, 0],
        ..MoveRecord::default()
    };
    let sound = Snapshot {
        pose: Pose { basis: Some([Vec2::X, Vec2::Y]), ..Pose::default() },
        last_move: LastMove { flags: 3, ..LastMove::default() },
        own_moves: vec![own],
        ..Snapshot::default()
    };
    assert_eq!(Snapshot::decode(&sound.encode()).as_ref(), Ok(&sound));
    let (mut flat, mut endless) = (sound.clone(), sound);
    flat.pose.basis = Some([Vec2::X, Vec2::X]);
    endless.own_moves[0].press = Some(f32::INFINITY);
    for snapshot in [flat, endless] {
        assert_eq!(Snapshot::decode(&snapshot.encode()), Err(SnapshotError::Damaged));
    }
    let unknown_modifier = [3, 9, 1, 1, b'a', 1, 4, b's', b'p', b'e', b'd'];
    assert_eq!(decode(&unknown_modifier), Err(SnapshotError::Damaged));
}
