//! Taking a call's steps one at a time.
//!
//! A step is prepared, which finds its elements and changes nothing, and then performed. So the job
//! always knows whether the step in hand can have run, and the person's yes is compared with the very
//! elements that the script is about to use.

use std::collections::BTreeMap;

use inkgate_catalogue::page::PageAct;
use inkgate_protocol::{ErrorCode, ToolError, ToolResult, success};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::answer::{ActAnswer, DialogKind, Named};
use super::step::{Pin, Step};
use super::{input, wording};
use crate::read::{RawChanges, describe_changes};
use crate::{Job, Next, PageGrant, Question, StepView};

/// How often one step may start over, because its page or its element was replaced.
const MAX_ATTEMPTS: u8 = 6;

pub(crate) struct ActJob {
    grant: PageGrant,
    steps: Vec<Step>,
    /// The steps that have run. The next one is in hand.
    done: Vec<StepView>,
    stage: Stage,
    attempts: u8,
    /// The elements that the script found for the step in hand.
    elements: Vec<Named>,
    /// By step, the elements that the person was shown.
    shown: BTreeMap<usize, Vec<Named>>,
    notes: Vec<String>,
    has_loaded_page: bool,
}

/// The question that was asked last.
enum Stage {
    Preparing,
    Pinning,
    Performing,
    /// For the page that the last step began to load.
    Arriving,
    /// For the changes, to go with this failure or with success.
    Finishing(Option<ToolError>),
}

/// The answer to `finish`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    url: String,
    title: String,
    is_new_page: bool,
    changes: Option<RawChanges>,
    errors: Vec<String>,
}

impl ActJob {
    pub(crate) fn new(PageAct { steps, .. }: PageAct, grant: PageGrant) -> ToolResult<Self> {
        Ok(Self {
            steps: input::steps(steps, &grant)?,
            grant,
            done: Vec::new(),
            stage: Stage::Preparing,
            attempts: 0,
            elements: Vec::new(),
            shown: BTreeMap::new(),
            notes: Vec::new(),
            has_loaded_page: false,
        })
    }

    fn index(&self) -> usize {
        self.done.len()
    }

    fn ask(&mut self, stage: Stage, question: Question) -> Next {
        self.stage = stage;
        Next::Ask(question)
    }

    fn prepare(&mut self) -> Next {
        let Some(step) = self.steps.get(self.index()) else { return self.finish(None) };
        self.attempts += 1;
        if self.attempts > MAX_ATTEMPTS {
            let message = "The page keeps replacing it, or keeps loading. Wait, and read it again.";
            return self.fail(self.index(), ToolError::new(ErrorCode::ElementNotUsable, message));
        }
        let (step, is_first) = (step.without_content(), self.index() == 0 && self.attempts == 1);
        self.ask(Stage::Preparing, Question::Prepare { step, is_first })
    }

    fn finish(&mut self, failure: Option<ToolError>) -> Next {
        self.ask(Stage::Finishing(failure), Question::Finish)
    }

    fn fail(&mut self, step: usize, error: ToolError) -> Next {
        self.finish(Some(error.with("step", step).with("done", self.index())))
    }

    fn note(&mut self, step: usize, words: &str) {
        self.notes.push(format!("steps[{step}]: {words}."));
    }

    fn count_as_done(&mut self) {
        let view = self.steps.get(self.index()).map(|step| view_of(step, &self.elements));
        // What was typed may be a password.
        self.done.extend(view.map(|view| StepView { text: None, ..view }));
        self.attempts = 0;
    }

    fn needs_yes(&self, step: &Step) -> bool {
        match step {
            Step::Upload { .. } => true,
            Step::Wait { .. } => false,
            _ => self.grant.asks_first,
        }
    }

    /// Whether the person has seen this step with the elements that it now has.
    fn is_approved(&self, step: &Step) -> bool {
        let Some(shown) = self.shown.get(&self.index()) else { return false };
        let is_same = |(shown, now): (&Named, &Named)| {
            // A button keeps its ref when it turns from "Next" to "Pay", or to another amount.
            let may_submit = matches!(step, Step::Click { .. } | Step::Press { .. });
            shown.reference == now.reference && (!may_submit || shown.label == now.label)
        };
        match step {
            Step::Press { target: None, key } if key.is_harmless() => true,
            _ => {
                shown.len() == self.elements.len() && shown.iter().zip(&self.elements).all(is_same)
            }
        }
    }

    fn ready(&mut self, step: Step) -> Next {
        if self.needs_yes(&step) && !self.is_approved(&step) {
            return self.pin();
        }
        let words = step.caption();
        let is_last = self.index() + 1 == self.steps.len();
        self.ask(Stage::Performing, Question::Perform { step, words, is_last })
    }

    /// Has the script outline the steps from here to the next page load.
    fn pin(&mut self) -> Next {
        let mut pins: Vec<Pin> = Vec::new();
        let mut last: Vec<_> = self.elements.iter().map(|it| it.reference.clone()).collect();
        let mut number = 0;
        for step in &self.steps[self.index()..] {
            let targets = match step {
                _ if pins.is_empty() => last.clone(),
                _ if !self.needs_yes(step) => Vec::new(),
                // The focus is most likely where the step before leaves it.
                Step::Press { target: None, .. } => last.iter().take(1).cloned().collect(),
                _ => step.targets(),
            };
            if !targets.is_empty() {
                last.clone_from(&targets);
            }
            number += usize::from(self.needs_yes(step));
            pins.push(Pin { targets, words: format!("{number}. {}", step.caption()) });
            if step.navigates() {
                break;
            }
        }
        self.ask(Stage::Pinning, Question::Pin { pins })
    }

    /// A step whose element is not there yet is left out, and is asked about when that appears.
    fn approve(&mut self, pinned: Vec<Vec<Named>>) -> Next {
        self.shown.clear();
        let mut views = Vec::new();
        for (index, elements) in (self.index()..).zip(pinned) {
            if let Some(step) = self.steps.get(index).filter(|step| self.needs_yes(step)) {
                views.push(view_of(step, &elements));
                self.shown.insert(index, elements);
            }
        }
        self.stage = Stage::Preparing;
        if views.is_empty() { self.prepare() } else { Next::Approve(views) }
    }

    fn take(&mut self, answer: ActAnswer) -> Option<Next> {
        let index = self.index();
        let step = self.steps.get(index);
        Some(match (&self.stage, answer) {
            (_, ActAnswer::Dialog { kind, text, has_begun }) => self.dialog(kind, &text, has_begun),
            (Stage::Pinning, ActAnswer::Pinned { steps }) => self.approve(steps),
            (Stage::Preparing, ActAnswer::Ready { elements, has_moved }) => {
                self.shown.retain(|_, _| !has_moved);
                let step = step?.clone();
                self.elements = elements;
                self.ready(step)
            }
            (Stage::Performing, ActAnswer::NotReady) => self.prepare(),
            (Stage::Preparing | Stage::Performing, ActAnswer::Refused { fault }) => {
                let error = wording::fault(fault, step?);
                self.fail(index, error)
            }
            (Stage::Performing, ActAnswer::Performed { fault, reading, remark, is_leaving }) => {
                let step = step?;
                let judged = reading.map_or(Ok(None), |it| wording::read_back(it, step));
                let fault = fault.map(|fault| wording::fault(fault, step));
                match judged {
                    Ok(note) => {
                        note.inspect(|note| self.note(index, note));
                        remark.inspect(|remark| self.note(index, wording::remark(*remark)));
                        self.after_step(fault, is_leaving)
                    }
                    Err(error) => self.fail(index, error),
                }
            }
            (Stage::Arriving, ActAnswer::Arrived { is_new_page, is_leaving }) => {
                self.has_loaded_page |= is_new_page;
                self.arrived(is_leaving)
            }
            _ => return None,
        })
    }

    fn after_step(&mut self, fault: Option<ToolError>, is_leaving: bool) -> Next {
        let index = self.index();
        self.count_as_done();
        match fault {
            Some(error) => self.fail(index, error),
            None if is_leaving => self.ask(Stage::Arriving, Question::Arrive),
            None => self.prepare(),
        }
    }

    fn arrived(&mut self, is_leaving: bool) -> Next {
        const WORDS: &str =
            "The page that began to load has not arrived. It is slow, or a download";
        let step = self.step_in_hand();
        if is_leaving && self.steps.get(step).is_some_and(Step::navigates) {
            return self.fail(step, ToolError::new(ErrorCode::TabUnavailable, format!("{WORDS}.")));
        }
        if is_leaving {
            self.note(step, WORDS);
        }
        self.prepare()
    }

    /// The page is blocked, so it is asked nothing more.
    fn dialog(&mut self, kind: DialogKind, text: &str, has_begun: bool) -> Next {
        let step = self.step_in_hand();
        if has_begun && matches!(self.stage, Stage::Performing) {
            self.count_as_done();
        }
        let error = wording::dialog(kind, (!self.grant.is_fenced()).then_some(text));
        Next::Reply(Err(error.with("step", step).with("done", self.index())))
    }

    fn step_in_hand(&self) -> usize {
        match &self.stage {
            Stage::Arriving | Stage::Finishing(None) => self.index().saturating_sub(1),
            _ => self.index(),
        }
    }

    fn reply(&self, report: Report) -> Next {
        let Report { mut url, title, is_new_page, changes, mut errors } = report;
        let mut loaded = format!("Loaded the page {}.", wording::quoted(&title));
        if self.grant.has_picked_parts {
            (url, loaded) = (self.grant.origin.to_string(), "Loaded a page.".to_owned());
        }
        if self.grant.is_fenced() {
            errors.clear();
        }
        let loaded =
            (self.has_loaded_page || is_new_page).then(|| loaded + " Read it for new refs.");
        let changes = loaded.into_iter().chain(changes.map(describe_changes));
        let changes = changes.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n");
        let is_unseen =
            changes.is_empty() && self.steps[..self.index()].last().is_some_and(Step::is_blind);
        let changes = if is_unseen { wording::NO_CHANGE.to_owned() } else { changes };
        let mut fields = Map::new();
        fields.insert("done".to_owned(), self.index().into());
        fields.insert("url".to_owned(), url.into());
        fields.insert("changes".to_owned(), changes.into());
        for (name, list) in [("notes", self.notes.clone()), ("errors", errors)] {
            if !list.is_empty() {
                fields.insert(name.to_owned(), Value::from(list));
            }
        }
        Next::Reply(match &self.stage {
            Stage::Finishing(Some(failure)) => {
                let mut failure = failure.clone();
                failure.details.extend(fields.into_iter().filter(|(_, value)| value != ""));
                Err(failure)
            }
            _ => Ok(success(&fields)),
        })
    }
}

fn view_of(step: &Step, elements: &[Named]) -> StepView {
    step.view(elements.iter().map(|element| element.label.as_str()))
}

impl Job for ActJob {
    fn start(&mut self) -> Next {
        if self.steps.is_empty() {
            return Next::Reply(Ok(success(&BTreeMap::from([("done", 0)]))));
        }
        self.prepare()
    }

    fn answered(&mut self, answer: &str) -> Next {
        let report =
            matches!(self.stage, Stage::Finishing(_)).then(|| serde_json::from_str(answer));
        let next = match report {
            Some(Ok(report)) => Some(self.reply(report)),
            _ => serde_json::from_str(answer).ok().and_then(|answer| self.take(answer)),
        };
        next.unwrap_or_else(|| {
            let message = "Inkgate's script gave an answer that makes no sense.";
            Next::Reply(Err(self.interrupted(ToolError::new(ErrorCode::ToolFailed, message))))
        })
    }

    fn document_left(&mut self) -> Next {
        self.has_loaded_page = true;
        let step = self.steps.get(self.index());
        match &self.stage {
            Stage::Preparing | Stage::Pinning => self.prepare(),
            Stage::Performing if matches!(step, Some(Step::Wait { .. })) => self.prepare(),
            Stage::Performing if step.is_some_and(Step::navigates) => self.after_step(None, true),
            Stage::Performing => {
                let message = "Another page loaded during the step.";
                let error = self.interrupted(ToolError::new(ErrorCode::OutcomeUnknown, message));
                self.finish(Some(error))
            }
            // A page that redirects for ever meets the call's limit of time.
            Stage::Arriving => Next::Ask(Question::Arrive),
            Stage::Finishing(_) => Next::Ask(Question::Finish),
        }
    }

    fn interrupted(&self, mut cause: ToolError) -> ToolError {
        let is_waiting = matches!(self.steps.get(self.index()), Some(Step::Wait { .. }));
        let (step, may_have_run) = match &self.stage {
            Stage::Finishing(Some(ToolError { details, .. })) => (
                details.get("step").cloned().unwrap_or_default(),
                details.contains_key("mayHaveRun"),
            ),
            stage => {
                (self.step_in_hand().into(), matches!(stage, Stage::Performing) && !is_waiting)
            }
        };
        if may_have_run {
            cause.message += &format!(" steps[{step}] may have run: check before you repeat it.");
            cause = cause.with("mayHaveRun", true);
        }
        cause.with("step", step).with("done", self.index())
    }

    fn steps_done(&self) -> Vec<StepView> {
        self.done.clone()
    }

    fn stop_asking(&mut self) {
        self.grant.asks_first = false;
    }
}
