//! Checking all of a call's steps before the first one runs.

use inkgate_catalogue::page::{Action, Distance, MAX_UPLOAD_BYTES, StepInput};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};

use super::key::Key;
use super::step::{Awaited, Step, size_of};
use crate::PageGrant;

const MAX_STEPS: usize = 50;
/// In all of a call's `type` steps.
const MAX_TYPED_CHARACTERS: usize = 100_000;
/// In any other text of a step.
const MAX_FIELD_CHARACTERS: usize = 2000;
const MAX_TIMEOUT_MS: u32 = 30_000;
const DEFAULT_TIMEOUT_MS: u32 = 5000;

pub(super) fn steps(inputs: Vec<StepInput>, grant: &PageGrant) -> ToolResult<Vec<Step>> {
    let sum = |size: fn(&StepInput) -> Option<usize>| inputs.iter().filter_map(size).sum::<usize>();
    let totals = [
        (inputs.len(), MAX_STEPS, "steps"),
        (sum(|it| Some(it.text.as_ref()?.chars().count())), MAX_TYPED_CHARACTERS, "characters"),
        (sum(|it| it.file.as_ref().map(size_of)), MAX_UPLOAD_BYTES, "bytes of files"),
    ];
    if let Some((_, most, what)) = totals.iter().find(|(total, most, _)| total > most) {
        let message = format!("A call can have {most} {what}. Split it.");
        return Err(ToolError::new(ErrorCode::LimitExceeded, message).with("done", 0));
    }
    let check = |(index, input)| {
        let step = Fields { index, input }.step(grant);
        step.map_err(|error| error.with("step", index).with("done", 0))
    };
    inputs.into_iter().enumerate().map(check).collect()
}

/// A step's fields. Its action takes those that it has, and none may be left.
struct Fields {
    index: usize,
    input: StepInput,
}

impl Fields {
    fn step(mut self, grant: &PageGrant) -> ToolResult<Step> {
        self.check_lengths()?;
        let step = self.take()?;
        self.check_none_left()?;
        let refusal = |code, message: &str| Err(ToolError::new(code, message));
        match &step {
            _ if step.navigates() && grant.has_picked_parts => refusal(
                ErrorCode::PermissionDenied,
                "goto, back and reload need the whole page, and the person has picked parts of it.",
            ),
            Step::Goto { url } if !may_be_within(url, &grant.origin.0) => refusal(
                ErrorCode::PermissionDenied,
                &format!(
                    "goto stays on {}. For another site, give request_access a url.",
                    grant.origin
                ),
            ),
            Step::Press { key, .. } if key.uses_clipboard() => refusal(
                ErrorCode::NeedsPerson,
                "Only the person can use the clipboard. To enter text, use type.",
            ),
            _ => Ok(step),
        }
    }

    fn take(&mut self) -> ToolResult<Step> {
        let index = self.index;
        let input = &mut self.input;
        let missing = |field| invalid(index, field, "is required for this action");
        let required =
            |field, value: &mut Option<String>| value.take().ok_or_else(|| missing(field));
        let target = &mut input.target;
        Ok(match input.action {
            Action::Click => Step::Click {
                target: required("target", target)?,
                count: Some(input.count.take().unwrap_or(1))
                    .filter(|count| (1..=3).contains(count))
                    .ok_or_else(|| invalid(index, "count", "must be 1, 2 or 3"))?,
                button: input.button.take().map_or(0, |button| button as u8),
            },
            Action::Hover => Step::Hover { target: required("target", target)? },
            Action::Type => Step::Type {
                target: required("target", target)?,
                text: required("text", &mut input.text)?.replace("\r\n", "\n"),
                append: input.append.take().unwrap_or(false),
            },
            Action::Select => Step::Select {
                target: required("target", target)?,
                option: required("option", &mut input.option)?,
                checked: input.checked.take().unwrap_or(true),
            },
            Action::Check => Step::Check {
                target: required("target", target)?,
                checked: input.checked.take().unwrap_or(true),
            },
            Action::Press => Step::Press {
                target: target.take(),
                key: (required("key", &mut input.key)?.parse::<Key>())
                    .map_err(|advice| invalid(index, "key", advice))?,
            },
            Action::Scroll if target.is_none() && input.by.is_none() => {
                return Err(invalid(index, "by", "give it, a target, or both"));
            }
            Action::Scroll => Step::Scroll {
                target: target.take(),
                by: input.by.take().map(|by| match by {
                    Distance::Down(down) => [0.0, down],
                    Distance::RightAndDown(both) => both,
                }),
            },
            Action::Drag => Step::Drag {
                target: required("target", target)?,
                to: required("to", &mut input.to)?,
            },
            Action::Upload if input.source_ref.is_some() => {
                return Err(invalid(index, "sourceRef", "only `inkgate mcp` can read a file"));
            }
            Action::Upload => Step::Upload {
                target: required("target", target)?,
                file: input.file.take().ok_or_else(|| missing("sourceRef"))?,
            },
            Action::Goto => Step::Goto { url: required("url", &mut input.url)? },
            Action::Back => Step::Back,
            Action::Reload => Step::Reload,
            Action::Wait => return self.take_wait(),
        })
    }

    fn take_wait(&mut self) -> ToolResult<Step> {
        let input = &mut self.input;
        let until = match (input.text.take(), input.gone.take(), input.target.take()) {
            (Some(text), None, None) => Awaited::Text { text, present: true },
            (None, Some(target), None) if is_ref(&target) => {
                Awaited::Element { target, present: false }
            }
            (None, Some(text), None) => Awaited::Text { text, present: false },
            (None, None, Some(target)) => Awaited::Element { target, present: true },
            (None, None, None) if input.timeout.is_some() => Awaited::Time,
            _ => return Err(invalid(self.index, "text", "give one of text, gone and target")),
        };
        let timeout = input.timeout.take().unwrap_or(DEFAULT_TIMEOUT_MS);
        if timeout > MAX_TIMEOUT_MS {
            let problem = format!("can be {MAX_TIMEOUT_MS} ms at most");
            return Err(invalid(self.index, "timeout", &problem));
        }
        Ok(Step::Wait { until, timeout })
    }

    fn check_lengths(&self) -> ToolResult<()> {
        let input = &self.input;
        let fields = [
            ("target", input.target.as_ref()),
            ("text", input.text.as_ref().filter(|_| input.action == Action::Wait)),
            ("option", input.option.as_ref()),
            ("to", input.to.as_ref()),
            ("url", input.url.as_ref()),
            ("gone", input.gone.as_ref()),
            ("sourceRef", input.file.as_ref().map(|file| &file.name)),
        ];
        let is_amiss = |text: &String| {
            text.trim().is_empty() || text.chars().nth(MAX_FIELD_CHARACTERS).is_some()
        };
        let amiss = fields.into_iter().find(|(_, text)| text.is_some_and(is_amiss));
        amiss.map_or(Ok(()), |(field, _)| {
            let problem = format!("must have 1 to {MAX_FIELD_CHARACTERS} characters");
            Err(invalid(self.index, field, &problem))
        })
    }

    fn check_none_left(&self) -> ToolResult<()> {
        let input = &self.input;
        let fields = [
            ("target", input.target.is_some()),
            ("text", input.text.is_some()),
            ("append", input.append.is_some()),
            ("option", input.option.is_some()),
            ("checked", input.checked.is_some()),
            ("key", input.key.is_some()),
            ("count", input.count.is_some()),
            ("button", input.button.is_some()),
            ("by", input.by.is_some()),
            ("to", input.to.is_some()),
            ("sourceRef", input.source_ref.is_some() || input.file.is_some()),
            ("url", input.url.is_some()),
            ("gone", input.gone.is_some()),
            ("timeout", input.timeout.is_some()),
        ];
        let left = fields.into_iter().find(|(_, is_given)| *is_given);
        left.map_or(Ok(()), |(field, _)| {
            Err(invalid(self.index, field, "this action does not take it"))
        })
    }
}

fn invalid(index: usize, field: &str, problem: &str) -> ToolError {
    ToolError::invalid(&format!("steps/{index}/{field}"), problem)
}

fn is_ref(text: &str) -> bool {
    text.strip_prefix('e').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// False for an address that plainly names another site. The script asks the browser about the rest.
fn may_be_within(url: &str, origin: &str) -> bool {
    let start = url.split(['/', '?', '#']).next().unwrap_or_default();
    let after_origin = url.to_ascii_lowercase().strip_prefix(origin).map(str::to_owned);
    match after_origin {
        Some(rest) => rest.is_empty() || rest.starts_with(['/', '?', '#']),
        None => !start.contains(':') && !url.starts_with("//"),
    }
}
