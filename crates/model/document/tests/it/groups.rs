use inkgate_document::{Conflicts, Faults, Groups, Id, Keep, Object, Project};
use serde_json::{Value, json};

use crate::merges::merge;
use crate::support::{edit, rect};

/// The groups of a path such as `outer/inner`.
pub(crate) fn groups(path: &str) -> Groups {
    path.split_terminator('/').map(Id::from).collect()
}

fn grouped(paths: &[&str]) -> Project {
    let mut project = Project::freeform("Test");
    edit(&mut project, |draft, page| {
        for (index, path) in paths.iter().enumerate() {
            let object = rect(&format!("o{index}"), 0.0, 0.0);
            draft.insert(page, Object { groups: groups(path), ..object });
        }
    });
    project
}

fn paths(project: &Project) -> Vec<String> {
    let path = |groups: &Groups| groups.iter().map(Id::as_str).collect::<Vec<_>>().join("/");
    project.first_page().objects().map(|object| path(&object.groups)).collect()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_file_with_nested_groups_and_a_zone_opens_whole() {
    let file = include_str!("../fixtures/format-2-groups.inkgate");
    let project = Project::from_file(file).unwrap();
    assert_eq!(paths(&project), ["", "card/header/icon", "card/header", "card"]);
    assert!(project.first_page().objects().next().unwrap().is_zone());
    assert_eq!(json(&project.to_file(Keep::ALL)), json(file));
}

#[test]
fn only_nesting_and_zones_need_format_2() {
    let format = |project: &Project| json(&project.to_file(Keep::ALL))["formatVersion"].take();
    let mut project = grouped(&["a", "a"]);
    assert_eq!([format(&project), format(&grouped(&["a/b"]))], [1, 2]);
    edit(&mut project, |draft, _| {
        draft.update(&"o0".into(), |it| it.geometry.as_shape_mut().unwrap().zone = true);
    });
    assert_eq!(format(&project), 2);
}

#[test]
fn bad_subgroups_are_named() {
    let fault = |group: Value, subgroups: Value| {
        let mut object = json!(rect("a", 0.0, 0.0));
        (object["groupId"], object["subgroups"]) = (group, subgroups);
        let mut faults = Faults::default();
        Object::read(&object.to_string(), &mut faults);
        faults.into_vec().pop().map(|fault| fault.to_string()).unwrap_or_default()
    };
    assert!(fault(Value::Null, json!(["b"])).contains("needs a groupId"));
    assert!(fault(json!("a"), json!(["b", ""])).contains("/subgroups/1"));
    assert_eq!(fault(json!("a"), json!(vec!["b"; 31])), "");
    assert!(fault(json!("a"), json!(vec!["b"; 32])).contains("at most 32 deep"));
}

#[test]
fn copies_have_the_same_nesting_under_names_of_their_own() {
    let mut project = grouped(&["a/row", "a/row", "b/row"]);
    let objects = project.first_page().objects().map(|it| Object::clone(it)).collect();
    let mut names = (0..).map(|number| Id::from(format!("n{number}")));
    edit(&mut project, |draft, page| {
        _ = draft.insert_copies(page, objects, || names.next().unwrap());
    });
    assert_eq!(paths(&project)[3..], ["n3/n4", "n3/n4", "n5/n6"]);
}

#[test]
fn changes_to_different_levels_merge() {
    for [base, ours, theirs, expected] in [
        [&["g", "g"][..], &["out/g", "out/g"], &["g/in", "g"], &["out/g/in", "out/g"]],
        [&["g", "g"], &["out/g", "out/g"], &["", ""], &["out", "out"]],
        [&["a/b/c"], &["b/c"], &["a/b"], &["b"]],
        [&["g"], &["out/g"], &["out/g"], &["out/g"]],
        // A new member goes where the other side has put its group.
        [&["g"], &["out/g"], &["g", "g"], &["out/g", "out/g"]],
        [&["out/g"], &["g"], &["out/g", "out/g/in"], &["g", "g/in"]],
    ] {
        for [ours, theirs] in [[ours, theirs], [theirs, ours]] {
            let (merged, conflicts) = merge(&grouped(base), &grouped(ours), &grouped(theirs));
            assert_eq!(paths(&merged), expected);
            assert_eq!(conflicts, Conflicts::default());
        }
    }
}

#[test]
fn two_new_groups_at_one_level_conflict() {
    let (merged, conflicts) = merge(&grouped(&["g"]), &grouped(&["a/g"]), &grouped(&["b/g"]));
    assert_eq!(paths(&merged), ["a/g", ""]);
    assert_eq!(conflicts.doubled, 1);
}
