//! Checks that imports run downward only, between files as between folders.
//!
//! It reads tokens instead of a syntax tree, because some imports stand inside macros. It cannot see
//! a call to a method whose `impl` is in another file.

use std::collections::BTreeMap;
use std::fs;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::paths::{files_under, root};

/// The folders under `rust/` that are checked.
const CRATES: &[&str] = &["core", "level_map", "xtask", "geometry", "extension"];

/// The names in a path. A module's path starts below `crate`.
type Path = Vec<String>;
/// Each file's text, by its name under `src/`.
type Sources = BTreeMap<String, String>;
/// For each file or folder, those that it imports, each with one import that shows it.
type Graph<'a> = BTreeMap<&'a [String], BTreeMap<&'a [String], String>>;

/// A path as it is written in the module `scope`.
struct Mention {
    scope: Path,
    path: Path,
    /// The name that it has from then on, if it is in a `use`.
    name: String,
}

#[derive(Default)]
struct Crate {
    files: BTreeMap<Path, String>,
    mentions: Vec<Mention>,
}

impl Crate {
    fn read_file(&mut self, sources: &Sources, module: &[String]) {
        let stem = module.join("/");
        let names = match module {
            [] => ["lib.rs".into(), "main.rs".into()],
            _ => [format!("{stem}.rs"), format!("{stem}/mod.rs")],
        };
        let name = names.into_iter().find(|name| sources.contains_key(name));
        let name = name.unwrap_or_else(|| panic!("the module `{stem}` has no file"));
        self.scan(sources, module, sources[&name].parse().expect("the source is Rust"));
        self.files.insert(module.to_vec(), name);
    }

    fn scan(&mut self, sources: &Sources, scope: &[String], stream: TokenStream) {
        let tokens = Vec::from_iter(stream);
        let (mut rest, mut is_for_tests) = (&tokens[..], false);
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (_, [TokenTree::Ident(name), body, after @ ..]) if is(first, "mod") => {
                    let module = [scope, &[name.to_string()]].concat();
                    match body {
                        _ if std::mem::take(&mut is_for_tests) => {}
                        TokenTree::Group(body) => self.scan(sources, &module, body.stream()),
                        _ => self.read_file(sources, &module),
                    }
                    after
                }
                // The path in `pub(in path)` is not an import.
                (_, [TokenTree::Group(_), after @ ..]) if is(first, "pub") => after,
                (TokenTree::Ident(_), _) if past_colons(after).is_some() => {
                    self.read_path(scope, Path::new(), rest)
                }
                (TokenTree::Group(group), _) => {
                    is_for_tests &= group.delimiter() != Delimiter::Brace;
                    is_for_tests |= group.stream().to_string().replace(' ', "") == "cfg(test)";
                    self.scan(sources, scope, group.stream());
                    after
                }
                _ => {
                    is_for_tests &= !is(first, ";");
                    after
                }
            };
        }
    }

    /// Reads the rest of `path`, which may branch as in a `use`. Returns the tokens after it.
    fn read_path<'a>(
        &mut self,
        scope: &[String],
        mut path: Path,
        mut tokens: &'a [TokenTree],
    ) -> &'a [TokenTree] {
        match tokens {
            [TokenTree::Group(branches), after @ ..] => {
                let branches = Vec::from_iter(branches.stream());
                for branch in branches.split(|token| is(token, ",")).filter(|it| !it.is_empty()) {
                    self.read_path(scope, path.clone(), branch);
                }
                return after;
            }
            [TokenTree::Ident(name), after @ ..] => {
                if name != "self" || path.is_empty() {
                    path.push(name.to_string());
                }
                match past_colons(after) {
                    Some(after) => return self.read_path(scope, path, after),
                    None => tokens = after,
                }
            }
            _ => path.push("*".into()),
        }
        let name = match tokens {
            [word, name, ..] if is(word, "as") => name.to_string(),
            _ => path[path.len() - 1].clone(),
        };
        self.mentions.push(Mention { scope: scope.to_vec(), path, name });
        tokens
    }

    /// The path from the crate's root, unless it does not start at one of the crate's modules.
    fn absolute(&self, Mention { scope, path, .. }: &Mention) -> Option<Path> {
        let supers = path.iter().take_while(|name| *name == "super").count();
        let is_child = self.files.contains_key(&[scope, &path[..1]].concat());
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "self" => Some([scope, &path[1..]].concat()),
            _ => (supers > 0 || is_child)
                .then(|| [&scope[..scope.len() - supers], &path[supers..]].concat()),
        }
    }

    /// As `absolute`, but the path may also start at a module that a `use` has brought in.
    fn resolve(&self, mention: &Mention) -> Option<Path> {
        self.absolute(mention).or_else(|| {
            let module = (self.mentions.iter())
                .filter(|other| other.scope == mention.scope && other.name == mention.path[0])
                .find_map(|other| self.absolute(other).filter(|it| self.files.contains_key(it)))?;
            Some([&module, &mention.path[1..]].concat())
        })
    }

    /// The last file that `path` names, with its module.
    fn file_of(&self, path: &[String]) -> (&Path, &String) {
        let mut files = (0..=path.len()).filter_map(|end| self.files.get_key_value(&path[..end]));
        files.next_back().expect("every path starts at the root")
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn past_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(first), second, after @ ..] => {
            let is_joined = first.spacing() == Spacing::Joint;
            (first.as_char() == ':' && is_joined && is(second, ":")).then_some(after)
        }
        _ => None,
    }
}

/// The imports that make a circle, if there is one.
fn find_circle(sources: &Sources) -> Option<String> {
    let mut krate = Crate::default();
    krate.read_file(sources, &[]);
    // Each import joins two entries of the innermost folder that holds both files. A circle of files
    // is then also a circle of entries in some folder, so one search finds both kinds.
    let mut folders = BTreeMap::<&[String], Graph>::new();
    for mention in &krate.mentions {
        let Some(path) = krate.resolve(mention) else { continue };
        let ((from, importer), (to, imported)) =
            (krate.file_of(&mention.scope), krate.file_of(&path));
        if from != to {
            let depth = from.iter().zip(to).take_while(|(a, b)| a == b).count();
            let [from_entry, to_entry] = [from, to].map(|it| &it[..it.len().min(depth + 1)]);
            let imports = folders.entry(&from[..depth]).or_default().entry(from_entry).or_default();
            imports.insert(to_entry, format!("{importer} imports {imported}"));
        }
    }
    folders.into_values().find_map(circle_in)
}

fn circle_in(mut graph: Graph) -> Option<String> {
    // Once all that leads nowhere is removed, any walk must come back on itself.
    while let Some(&end) =
        graph.keys().find(|from| graph[*from].keys().all(|to| !graph.contains_key(to)))
    {
        graph.remove(end);
    }
    let (mut at, mut visited, mut imports) = (*graph.keys().next()?, Vec::new(), Vec::new());
    while !visited.contains(&at) {
        let (&next, import) = graph[at].iter().find(|(to, _)| graph.contains_key(*to))?;
        visited.push(std::mem::replace(&mut at, next));
        imports.push(import.as_str());
    }
    Some(imports[visited.iter().position(|&entry| entry == at)?..].join(", "))
}

#[test]
fn no_crate_has_a_circle() -> anyhow::Result<()> {
    let mut circles = Vec::new();
    for name in CRATES {
        let mut sources = Sources::new();
        for (file, path) in files_under(&root().join("rust").join(name).join("src"))? {
            if file.ends_with(".rs") {
                sources.insert(file, fs::read_to_string(path)?);
            }
        }
        circles.extend(find_circle(&sources).map(|circle| format!("In {name}, {circle}.")));
    }
    let remedy = "Move what they share into a file below them.";
    assert!(circles.is_empty(), "Imports run in a circle. {remedy}\n{}", circles.join("\n"));
    Ok(())
}

/// Adds `text` to `file`, in a crate that has no circle without it.
fn plant(file: &str, text: &str) -> Option<String> {
    let sources = [
        ("lib.rs", "mod high; mod low; pub use high::High;"),
        ("high.rs", "use crate::low::a::A;"),
        ("low/mod.rs", "pub mod a; mod b; mod c; pub use self::a::A;"),
        ("low/a.rs", "use super::b::B;"),
        ("low/b.rs", ""),
        ("low/c.rs", ""),
    ];
    let add = |(name, old): (&str, &str)| {
        (name.into(), [old, if name == file { text } else { "" }].concat())
    };
    find_circle(&sources.map(add).into())
}

#[test]
fn a_circle_of_files_is_named_however_it_is_written() {
    for text in [
        "use super::a::*;",
        "use crate::{low::{c::C, a::{self as other}},};",
        "fn f() -> Vec<u8> { g::<crate::low::a::A>() }",
        "struct S { field: super::a::A }",
        "wrap! { use super::a::A; }",
        "macro_rules! m { () => { $crate::low::a::f() } }",
        "mod inner { use super::super::a::A; }",
        "#[cfg(test)] fn f() {} mod inner { use crate::low::a::A; }",
    ] {
        let circle = "low/a.rs imports low/b.rs, low/b.rs imports low/a.rs";
        assert_eq!(plant("low/b.rs", text).as_deref(), Some(circle), "{text}");
    }
}

#[test]
fn a_reexport_is_an_import_of_the_file_that_makes_it() {
    let circle = "low/mod.rs imports low/a.rs, low/a.rs imports low/mod.rs";
    assert_eq!(plant("low/a.rs", "use super::A;").as_deref(), Some(circle));
    let circle = "lib.rs imports high.rs, high.rs imports lib.rs";
    assert_eq!(plant("high.rs", "use crate::High;").as_deref(), Some(circle));
}

#[test]
fn a_path_is_followed_through_a_module_that_was_brought_in() {
    let sources = [
        ("lib.rs", "mod low;"),
        ("low/mod.rs", "mod a; mod b;"),
        ("low/a.rs", "use super::b::B;"),
        ("low/b.rs", "use crate::low::{self as here}; type B = here::a::A;"),
    ];
    let circle = find_circle(&sources.map(|(name, text)| (name.into(), text.into())).into());
    assert_eq!(circle.as_deref(), Some("low/a.rs imports low/b.rs, low/b.rs imports low/a.rs"));
}

#[test]
fn a_circle_of_folders_needs_no_circle_of_files() {
    let circle = "high.rs imports low/a.rs, low/c.rs imports high.rs";
    assert_eq!(plant("low/c.rs", "use crate::high::High;").as_deref(), Some(circle));
}

#[test]
fn tests_comments_and_visibility_are_not_imports() {
    for text in [
        "#[cfg(test)] mod tests { use crate::high::High; }",
        "#[cfg(test)] pub mod in_a_file_of_its_own;",
        "/// See [`crate::high`].\npub(in crate::low) struct B;",
    ] {
        assert_eq!(plant("low/b.rs", text), None, "{text}");
    }
}
