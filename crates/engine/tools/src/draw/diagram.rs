//! `drawDiagram`: a diagram from its structure alone.

use std::collections::BTreeMap;

use inkgate_board::{GrantedEdit, GrantedPage, GrantedStamp, Rejection, Request, Touched};
use inkgate_catalogue::draw::{Corner, DrawDiagram};
use inkgate_cells::{CellPoint, CellRect};
use inkgate_diagram::{
    Addition, Chart, ChartSource, Diagram, DiagramError, Drawing, EdgeOutline, ErrorLocation,
    GroupOutline, Member, NodeOutline, Pixels, Plan, Site, Work,
};
use inkgate_document::{Id, Object, Order, PageId, limits};
use inkgate_inspect::{Warning, WarningKind, is_far_off};
use inkgate_protocol::{ErrorCode, ToolError, ToolResult};
use inkgate_render::Fonts;
use kurbo::Point;
use serde::Serialize;

use crate::run::BoardTool;
use crate::source::inline_text;
use crate::target::Target;
use crate::{ChartAnswer, Context, Continuation, ToolState};

/// Cells further from the origin than this many columns or rows are in no diagram's way.
const CELL_REACH: i64 = 100_000;

/// The same whether or not there is another, which may lie outside the grant.
const NEW: &str = "This is a new diagram: the page had none with this id that you may update.";
const OFF_SLIDE: &str = "It does not fit into the free part of the slide, and reaches past its \
    edge. Make it smaller, or use another slide.";

/// What a call still has to do once its diagram is laid out.
struct DiagramRequest {
    id: Option<String>,
    at: Option<Point>,
    page: PageId,
    request: Option<Request>,
    additions: Vec<Addition>,
}

enum LaidOut {
    Plan(Plan),
    Chart(Chart),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawn {
    id: String,
    page_id: PageId,
    /// Whether it was there before.
    updated: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    message: String,
    context_revision: u64,
    bounds: Bounds,
    nodes: BTreeMap<String, Id>,
    #[serde(flatten)]
    touched: Touched,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct Bounds {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl BoardTool for DrawDiagram {
    fn run(self, context: Context<'_>) -> ToolResult<ToolState> {
        let target = Target {
            page: self.page_id.clone(),
            canvas: self.canvas_id.clone(),
            request: self.request_id.clone(),
            revision: None,
        };
        target.guard(context, |page, request| start(self, page, request, context))
    }
}

fn start(
    input: DrawDiagram,
    page: GrantedPage<'_>,
    request: Option<Request>,
    context @ Context { board, .. }: Context<'_>,
) -> ToolResult<ToolState> {
    let earlier = input.id.as_ref().and_then(|id| page.diagram(id));
    if earlier.is_none() {
        page.check_create()?;
    }
    if input.id.as_ref().is_some_and(|id| id.is_empty() || id.len() > limits::ID_LENGTH) {
        return Err(ToolError::invalid(
            "id",
            format!("must have 1 to {} characters", limits::ID_LENGTH),
        ));
    }
    let at = input.at.map(|(Corner::Pair([x, y]) | Corner::Named { x, y })| Point::new(x, y));
    if at.is_some_and(|at| at.x.abs().max(at.y.abs()) > limits::COORDINATE) {
        return Err(ToolError::invalid("at", format!("must be within ±{}", limits::COORDINATE)));
    }
    if input.source_ref.is_some() {
        inline_text("mermaid", input.mermaid.clone(), true)?;
    }
    if let Some(source) = read_chart(&input)? {
        let (page, additions) = (page.id().clone(), Vec::new());
        return Ok(
            DiagramRequest { id: input.id, at, page, request, additions }.await_chart(source)
        );
    }
    let mut diagram = read_diagram(&input)?;
    let mut additions = Vec::new();
    if let Some(stamp) = earlier {
        additions = page.prepare_update(stamp, &mut diagram);
        diagram.recall(page.objects().filter_map(|object| object.drawn_by(stamp)));
    }
    let layout = diagram.lay_out(&Pixels(board.fonts()));
    DiagramRequest { id: input.id, at, page: page.id().clone(), request, additions }
        .carry_on(layout, context)
}

fn lists(input: &DrawDiagram) -> (&[NodeOutline], &[EdgeOutline], &[GroupOutline]) {
    let (nodes, edges, groups) =
        (input.nodes.as_deref(), input.edges.as_deref(), input.groups.as_deref());
    (nodes.unwrap_or_default(), edges.unwrap_or_default(), groups.unwrap_or_default())
}

fn read_chart(input: &DrawDiagram) -> ToolResult<Option<ChartSource>> {
    match (&input.mermaid, lists(input)) {
        (Some(mermaid), ([], [], [])) => ChartSource::of(mermaid).map_err(refused),
        _ => Ok(None),
    }
}

fn read_diagram(input: &DrawDiagram) -> ToolResult<Diagram> {
    let (nodes, edges, groups) = lists(input);
    let mut diagram = match (input.mermaid.as_deref(), nodes.len() + edges.len() + groups.len()) {
        (Some(mermaid), 0) => Diagram::from_mermaid(mermaid),
        (None | Some(""), 1..) => Diagram::from_outline(nodes, edges, groups),
        _ => {
            return Err(ToolError::invalid(
                "mermaid",
                "give either mermaid, or nodes with edges and groups",
            ));
        }
    }
    .map_err(refused)?;
    input.direction.into_iter().for_each(|direction| diagram.turn(direction));
    Ok(diagram)
}

impl DiagramRequest {
    /// Between the slices of a long layout the person can work, and stop it.
    fn carry_on(
        self,
        layout: Work<Result<Plan, DiagramError>>,
        context: Context<'_>,
    ) -> ToolResult<ToolState> {
        match layout.advance() {
            Ok(plan) => self.draw(&LaidOut::Plan(plan.map_err(refused)?), context),
            Err(rest) => Ok(ToolState::Pause(Box::new(|context| self.carry_on(rest, context)))),
        }
    }

    fn await_chart(self, source: ChartSource) -> ToolState {
        let then = |answer: ChartAnswer| -> Continuation {
            Box::new(|context| self.draw(&LaidOut::Chart(answer?.map_err(refused)?), context))
        };
        ToolState::LayOut(source, Box::new(then))
    }

    fn draw(
        self,
        laid_out: &LaidOut,
        Context { board, fonts, accepted, .. }: Context<'_>,
    ) -> ToolResult<ToolState> {
        let page = board.page(Some(&self.page))?;
        let (salt, is_named) = (board.salt(), self.id.is_some());
        let earlier = self.id.as_ref().and_then(|id| page.diagram(id));
        let id = self.id.unwrap_or_else(|| format!("diagram-{:08x}", salt as u32));
        let (updated, stamp) = (earlier.is_some(), earlier.unwrap_or(board.new_diagram(&id)));
        let added = added_shapes(page, &self.additions);
        let mut site = Site { id: &id, at: self.at, salt, added, ..site(page, stamp, fonts) };
        // Earlier proposals are on the board by the time that this one is accepted.
        if !accepted {
            site.taken.extend(page.proposed_bounds(fonts));
        }
        let (mut drawing, title, losses) = match laid_out {
            LaidOut::Plan(plan) => (plan.draw(site, fonts), plan.title(), &[][..]),
            LaidOut::Chart(it) => (it.draw(site, fonts), it.title.clone(), &it.notes[..]),
        };
        let (bounds, mut nodes) = (drawing.bounds, std::mem::take(&mut drawing.nodes));
        nodes.extend(self.additions.iter().filter_map(|it| Some((it.key.clone()?, it.id.clone()))));
        let edit = edit(page, drawing, &self.additions)?;
        let edit = board.suggest_name(edit, title.filter(|_| !updated).as_deref());
        let mut warnings = board.warnings(&edit, fonts);
        // A large diagram may well reach far, and a free place may well be far away.
        let is_misplaced = self.at.is_some() && is_far_off(bounds, page.canvas());
        warnings.retain(|warning| warning.kind != WarningKind::OffCanvas || is_misplaced);
        // The parts of a chart overlap by design, and its author can move none of them.
        if matches!(laid_out, LaidOut::Chart(_)) {
            warnings.retain(|warning| warning.kind == WarningKind::OffCanvas);
        }
        let is_off_slide =
            self.at.is_none() && page.is_slide() && !page.canvas().frame().contains_rect(bounds);
        let notes = [(is_named && !updated, NEW), (is_off_slide, OFF_SLIDE)];
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        let message = notes.chain(losses.iter().map(String::as_str)).collect::<Vec<_>>().join(" ");
        let bounds =
            Bounds { x: bounds.x0, y: bounds.y0, width: bounds.width(), height: bounds.height() };
        let (context_revision, touched) = (board.context_revision(), board.touched(&edit));
        let drawn = Drawn {
            id,
            page_id: self.page,
            updated,
            message,
            context_revision,
            bounds,
            nodes,
            touched,
            warnings,
        };
        Ok(ToolState::Done(board.propose(edit, self.request, &drawn)))
    }
}

/// What the grant shows of the page, told apart into the diagram's own objects and the rest.
fn site<'a>(page: GrantedPage<'a>, stamp: GrantedStamp, fonts: &Fonts) -> Site<'a> {
    let (mut members, mut taken) = (Vec::new(), Vec::new());
    for object in page.objects() {
        match object.drawn_by(stamp) {
            Some(drawn) => members.push(Member {
                object: object.read().into_owned(),
                drawn,
                is_editable: object.is_editable(),
            }),
            None => taken.extend(object.ink_bounds(fonts)),
        }
    }
    let near = CellRect::spanning(
        CellPoint::new(-CELL_REACH, -CELL_REACH),
        CellPoint::new(CELL_REACH, CELL_REACH),
    );
    let runs = page.read_cells().into_iter().flat_map(|cells| cells.runs(near));
    taken.extend(runs.map(|run| run.rect()).reduce(CellRect::union).map(CellRect::frame));
    let (canvas, free) = (page.canvas(), page.free_place().unwrap_or_default());
    Site { stamp: stamp.into(), canvas, members, taken, free, ..Site::default() }
}

fn added_shapes(page: GrantedPage<'_>, additions: &[Addition]) -> BTreeMap<String, Object> {
    let keys: BTreeMap<_, _> =
        additions.iter().filter_map(|it| Some((&it.id, it.key.as_ref()?))).collect();
    let named = page.objects().filter_map(|object| Some((*keys.get(object.id())?, object)));
    named.map(|(key, object)| (key.clone(), object.read().into_owned())).collect()
}

fn edit(
    page: GrantedPage<'_>,
    drawing: Drawing,
    additions: &[Addition],
) -> ToolResult<GrantedEdit> {
    let mut draft = page.draft();
    let changes = || -> Result<(), Rejection> {
        for (object, drawn) in drawing.created {
            draft.create_drawn(object, Some(drawn))?;
        }
        for (object, drawn) in drawing.replaced {
            draft.replace_drawn(object, Some(drawn))?;
        }
        for Addition { id, text, .. } in additions {
            // One that is locked, or not the client's to edit, stays as it is.
            if let Some(text) = text
                && let Ok(mut object) = draft.editable(id)
            {
                object.text_mut().into_iter().for_each(|old| old.clone_from(text));
                draft.replace(object)?;
            }
        }
        drawing.removed.iter().try_for_each(|id| draft.delete(id))?;
        drawing.sunk.iter().try_for_each(|id| draft.reorder(id, Order::Back))
    };
    changes().map_err(|rejection| rejection.error)?;
    draft.finish()
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to map_err")]
fn refused(error: DiagramError) -> ToolError {
    let code = if error.is_too_large { ErrorCode::LimitExceeded } else { ErrorCode::InvalidInput };
    let refusal = ToolError::new(code, format!("Nothing was drawn: {error}."));
    match &error.place {
        ErrorLocation::Whole => refusal,
        ErrorLocation::Line(line) => refusal.with("path", "/mermaid").with("line", line),
        ErrorLocation::Field(path) => refusal.with("path", path),
    }
}
