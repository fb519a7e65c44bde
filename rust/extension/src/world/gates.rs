//! The marks that tell a level map what a game's own scripts do: what grants what, and what that opens.

use godot::prelude::*;

pub const GRANTS: &str = "grants";
pub const OPENS_WITH: &str = "opens_with";
pub const APPEARS_WITH: &str = "appears_with";
pub const ONE_USE: &str = "one_use";
pub const ALL: [&str; 4] = [GRANTS, OPENS_WITH, APPEARS_WITH, ONE_USE];

/// A name may be asked for this many times at most.
const MOST_OF_A_NAME: u32 = 64;

/// Each name is in lower case, and comes with how many of it.
pub type Names = Vec<(String, u32)>;

/// What decides whether a body, an area or a tile layer is there.
#[derive(Clone, Default, PartialEq)]
pub struct Gate {
    pub opens_with: Names,
    pub appears_with: Names,
    /// The node that has that mark.
    pub one_use: Option<InstanceId>,
}

impl Gate {
    /// A door is often a scene with the mark on its root, so the nodes above count too.
    pub fn of(node: &Gd<Node>) -> Self {
        let holder = |mark: &str| {
            std::iter::successors(Some(node.clone()), |it| it.get_parent())
                .find(|it| it.has_meta(mark))
        };
        let names = |mark| holder(mark).and_then(|it| names_on(&it, mark).ok()).unwrap_or_default();
        let one_use = holder(ONE_USE).filter(|it| is_one_use(it) == Ok(true));
        Self {
            opens_with: names(OPENS_WITH),
            appears_with: names(APPEARS_WITH),
            one_use: one_use.map(|it| it.instance_id()),
        }
    }
}

/// The error ends a sentence that starts with the node's name.
pub fn names_on(node: &Node, mark: &str) -> Result<Names, String> {
    if !node.has_meta(mark) {
        return Ok(Names::new());
    }
    let value = node.get_meta(mark);
    if !matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME) {
        return Err(format!(
            "has the mark {mark} with the value {value}, which is no String. Make it one, with commas between its names."
        ));
    }
    let text = value.to_string().to_lowercase();
    let read = |part: &str| {
        let (name, count) = part.split_once(':').unwrap_or((part, "1"));
        let count = count.trim().parse().ok().filter(|count| (1..=MOST_OF_A_NAME).contains(count));
        count.filter(|_| !name.trim().is_empty()).map(|count| (name.trim().to_owned(), count)).ok_or_else(|| {
            format!("has \"{}\" in its mark {mark}. Write a name, or a name and a count from 1 to {MOST_OF_A_NAME}, as in orb:3.", part.trim())
        })
    };
    text.split(',').filter(|part| !part.trim().is_empty()).map(read).collect()
}

pub fn is_one_use(node: &Node) -> Result<bool, String> {
    let value = if node.has_meta(ONE_USE) { node.get_meta(ONE_USE) } else { false.to_variant() };
    value.try_to().map_err(|_| {
        format!("has the mark {ONE_USE} with the value {value}, which is no bool. Make it one.")
    })
}
