//! The person's choices that outlast the browser. None of them is a grant.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::{
    Choice, Consent, Identity, Origin, Parts, Permission, ProjectId, Scope, ToolAccess, ToolId,
};

const MOST_LAST_CHOICES: usize = 50;

/// What a client is always allowed: its board permissions on one project, or the pages or the tools
/// of one site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Remembered {
    /// The client.
    pub identity: Identity,
    /// The site, or the origin that the project was allowed on.
    pub origin: Origin,
    /// `None` for a site's pages or tools.
    pub project: Option<RememberedProject>,
    /// What is allowed.
    #[serde(flatten)]
    pub choice: Choice,
    /// Set by Stop, which would mean nothing if asking again brought the grant straight back.
    /// The next Allow in that place clears it.
    pub stopped: bool,
}

/// The project of a remembered choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RememberedProject {
    /// Its id.
    pub id: ProjectId,
    /// Its name, for the list.
    pub name: String,
    /// What the client asked for and did not get. Asking for that at a start raises no question.
    pub left_off: BTreeSet<Permission>,
}

/// Where a remembered choice holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    /// A site's tools.
    Site(Origin),
    /// A site's pages.
    Pages(Origin),
    /// A project's board.
    Project(ProjectId),
}

impl Remembered {
    /// Where it holds.
    pub fn subject(&self) -> Subject {
        match &self.project {
            Some(project) => Subject::Project(project.id.clone()),
            None if self.choice.permissions.has_page() => Subject::Pages(self.origin.clone()),
            None => Subject::Site(self.origin.clone()),
        }
    }

    /// Whether it is for a tab's site or project.
    fn is_in(&self, scope: &Scope) -> bool {
        match &self.project {
            Some(project) => scope.project.as_ref() == Some(&project.id),
            None => self.origin == scope.origin,
        }
    }

    fn is_among(&self, parts: Parts) -> bool {
        match self.subject() {
            Subject::Site(_) => parts.tools,
            Subject::Pages(_) => parts.page,
            Subject::Project(_) => parts.board,
        }
    }
}

/// A client's last choice on a site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LastChoice(Identity, Choice, #[serde(default)] Option<Origin>);

/// Shared sites, remembered choices and each client's last choice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// The sites whose tools are shared.
    pub shared: BTreeSet<Origin>,
    /// Latest last.
    remembered: Vec<Remembered>,
    /// Latest first.
    last_choices: VecDeque<LastChoice>,
}

impl Memory {
    /// Takes in an Allow. `project` is the form's stored project, if it had one. Each part that
    /// the form showed is remembered as it was ticked, or else forgotten.
    pub fn record(
        &mut self,
        identity: &Identity,
        origin: &Origin,
        project: Option<RememberedProject>,
        Consent { choice, remember, .. }: &Consent,
    ) {
        self.note_last_choice(identity, origin, choice);
        let lifetime = choice.lifetime;
        let tools = Choice { tools: choice.tools.clone(), lifetime, ..Choice::default() };
        let with = |permissions| Choice { permissions, lifetime, ..Choice::default() };
        let board = with(choice.permissions.of_board().without_selections());
        let page =
            Choice { fence: choice.fence.without_words(), ..with(choice.permissions.of_page()) };
        let parts = [
            (self.shared.contains(origin))
                .then(|| (Subject::Site(origin.clone()), None, tools, remember.tools)),
            Some((Subject::Pages(origin.clone()), None, page, remember.page)),
            project.map(|it| (Subject::Project(it.id.clone()), Some(it), board, remember.board)),
        ];
        for (subject, project, choice, is_kept) in parts.into_iter().flatten() {
            self.forget(identity, &subject);
            let (identity, origin) = (identity.clone(), origin.clone());
            let new = Remembered { identity, origin, project, choice, stopped: false };
            self.remembered.extend((is_kept && !new.choice.is_empty()).then_some(new));
        }
    }

    /// Takes in a switch of a live grant. What is switched off leaves the remembered choices too,
    /// and nothing is ever added to them.
    pub fn narrow(&mut self, identity: &Identity, scope: &Scope, before: &Choice, after: &Choice) {
        self.note_last_choice(identity, &scope.origin, after);
        for remembered in self.in_scope_mut(identity, scope) {
            remembered.choice.narrow(before, after);
        }
        self.remembered.retain(|remembered| !remembered.choice.is_empty());
    }

    /// Lets a tool run without a question, if it is remembered for a site at all.
    pub fn stop_asking(&mut self, identity: &Identity, scope: &Scope, tool: ToolId<'_>) {
        for Remembered { choice, .. } in self.in_scope_mut(identity, scope) {
            if choice.tools.access(tool).is_some() {
                choice.tools.set(tool.key, Some(ToolAccess::Allow));
            }
        }
    }

    /// Lets actions on a site's pages run without a question, if they are remembered at all.
    pub fn stop_asking_for_actions(&mut self, identity: &Identity, scope: &Scope) {
        for Remembered { choice, .. } in self.in_scope_mut(identity, scope) {
            choice.permissions = choice.permissions.asking_first(false);
        }
    }

    fn in_scope_mut(
        &mut self,
        identity: &Identity,
        scope: &Scope,
    ) -> impl Iterator<Item = &mut Remembered> {
        self.remembered.iter_mut().filter(move |it| it.identity == *identity && it.is_in(scope))
    }

    fn note_last_choice(&mut self, identity: &Identity, origin: &Origin, choice: &Choice) {
        let origin = Some(origin.clone());
        self.last_choices.retain(|LastChoice(who, _, at)| (who, at) != (identity, &origin));
        let choice = Choice { fence: choice.fence.without_words(), ..choice.clone() };
        self.last_choices.push_front(LastChoice(identity.clone(), choice, origin));
        self.last_choices.truncate(MOST_LAST_CHOICES);
    }

    /// What the person last allowed a client like this one: on this site, or else anywhere, and
    /// then without the page or its tools.
    pub fn last_choice(&self, identity: &Identity, origin: &Origin) -> Option<Choice> {
        let mut own = self.last_choices.iter().filter(|LastChoice(who, ..)| who == identity);
        match own.clone().find(|LastChoice(.., at)| at.as_ref().is_none_or(|at| at == origin)) {
            Some(LastChoice(_, choice, _)) => Some(choice.clone()),
            None => own.next().map(|LastChoice(_, choice, _)| Choice {
                permissions: choice.permissions.of_board(),
                lifetime: choice.lifetime,
                ..Choice::default()
            }),
        }
    }

    /// Every remembered choice, latest last.
    pub fn remembered(&self) -> &[Remembered] {
        &self.remembered
    }

    /// Those of a client that are for some `parts` of a tab, stopped or not.
    pub fn in_scope(&self, identity: &Identity, scope: &Scope, parts: Parts) -> Vec<&Remembered> {
        let own = self.remembered.iter().filter(|it| it.identity == *identity);
        own.filter(|it| it.is_among(parts) && it.is_in(scope)).collect()
    }

    /// Marks a client's remembered choices as [stopped](Remembered::stopped), or everyone's.
    pub fn stop(&mut self, client: Option<&Identity>) {
        for remembered in &mut self.remembered {
            remembered.stopped |= client.is_none_or(|client| *client == remembered.identity);
        }
    }

    /// Forgets one remembered choice.
    pub fn forget(&mut self, identity: &Identity, subject: &Subject) {
        self.remembered.retain(|it| it.identity != *identity || it.subject() != *subject);
    }

    /// Forgets what every client was allowed on a project that is gone.
    pub fn forget_project(&mut self, id: &ProjectId) {
        self.remembered.retain(|it| it.project.as_ref().is_none_or(|project| project.id != *id));
    }

    /// Keeps the list's name of a project up to date.
    pub fn rename_project(&mut self, id: &ProjectId, name: &str) {
        let projects = self.remembered.iter_mut().filter_map(|it| it.project.as_mut());
        projects.filter(|project| project.id == *id).for_each(|it| name.clone_into(&mut it.name));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ClientKind, Lifetime};

    #[test]
    fn the_memory_of_the_first_release_is_read_whole() {
        let who = r#"{"name":"Editor","kind":{"local":null}}"#;
        let json = format!(
            r#"{{"shared":["https://a.test"],
                "remembered":[{{"origin":"https://a.test","identity":{who},"tools":{{"k":"ask"}},"stopped":true}}],
                "last_choices":[[{who},{{"permissions":{{"create":true}},"tools":{{"k":"ask"}},"lifetime":"tab","remember":true}}]]}}"#
        );
        let memory: Memory = serde_json::from_str(&json).unwrap();
        let origin = Origin("https://a.test".into());
        let [remembered] = memory.remembered() else { panic!("{memory:?}") };
        assert_eq!(
            (remembered.subject(), remembered.stopped),
            (Subject::Site(origin.clone()), true)
        );
        assert_eq!(remembered.choice.tools.allowed["k"], ToolAccess::Ask);
        let last =
            memory.last_choice(&Identity::claimed("Editor", ClientKind::Local(None)), &origin);
        let last = last.unwrap();
        assert!(
            last.permissions.create && last.lifetime == Lifetime::Tab && !last.tools.is_empty()
        );
        assert!(memory.shared.contains(&origin));
    }
}
