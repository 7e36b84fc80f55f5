/** What the scripts that take `page_act`'s steps share. */

/** What the page's own world tells. The page can forge it, so it is only ever text or a reason to wait. */
type NoticeKind = "error" | "dialog" | "dialogClosed" | "gesture" | "pending";

/** What the page's own world is told: a step begins, has sent its events, wants a frame painted, or is over. */
type StepPhase = "begin" | "sent" | "frame" | "end";

/** One call of `page_act`, in one document. */
interface ActCall {
  scope: Scope;
  signal: AbortSignal;
  /** Answers the question in hand at once, since a dialog is about to block the page. */
  answerNow?(answer: ActAnswer): void;
  /** The dialog that has ended the call. */
  dialog?: Extract<ActAnswer, { type: "dialog" }>;
  /** Whether the step in hand has sent an event that can do something. */
  hasBegun: boolean;
  /** Whether an earlier document had the call's first step. */
  isNewPage: boolean;
  prepared?: { elements: Element[]; names: string; time: number };
  /** The address at which the person was shown the steps, until the first of them is taken. */
  pinnedAt?: string;
  changes?: ChangeWatch;
  /** The document that has begun to load another, and its frame if it has one. */
  leaving?: { document: Document; frame: Element | null };
  /** What the page has asked for in the step in hand, and only a person gets. */
  gesture?: Gesture;
  /** Ends the pause in hand. */
  wake?(): void;
}

/** Where a pointer reaches an element, in the window of `hit`. */
interface Aim {
  hit: Element;
  x: number;
  y: number;
}

type StepOf<Name> = Extract<Step, { action: Name }>;

/** What came of a step that was begun. `read` is called once the page is at rest. */
interface Outcome {
  fault?: StepFault;
  /** Whether the fault came before anything was done. */
  isRefused?: boolean;
  remark?: StepRemark;
  read?(): StepReading;
}

interface SettleOptions {
  /** Whether the call's changes are asked for next. */
  isLast?: boolean;
  /** Whether the step has no reason to change anything, so that a first change is not waited for any longer. */
  isRedundant?: boolean;
}

interface Action<Asked> {
  /** Why the step cannot be taken on these elements now. It sends no event, but may scroll to them. */
  check(call: ActCall, step: Asked, elements: Element[]): StepFault | void;
  perform(call: ActCall, step: Asked, elements: Element[]): Promise<Outcome | void> | Outcome | void;
}

/** Each of these scripts adds its part. */
interface Act {
  actions: { [Name in Step["action"]]?: Action<StepOf<Name>> };
  /** The call under way. */
  call?: ActCall;
  /** The dialog that the page shows now. */
  openDialog?: { kind: DialogKind; text: string };
  /** The requests and short timers that the step in hand has started. */
  pending: { requests: number; timers: number };
  tellPage(phase: StepPhase): void;
  endWithDialog(kind: DialogKind, text: string): void;
  /** Lets the page's queued tasks run. It throws once the call is over. */
  yield(call: ActCall): Promise<void>;
  /** The first result of `look` that is not false or missing, within a time. It throws once the call is over. */
  until<Found>(call: ActCall, ms: number, look: () => Found): Promise<Found | undefined>;
  /** Waits until the page has done what a step set off. False if it still waits for a request. */
  settle(call: ActCall, elements: Element[], options?: SettleOptions): Promise<boolean>;
  /** Whether an element or one around it is in a short transition. */
  isMoving(element: Element): boolean;
  /** Notes in `call.leaving` when a window begins to load another page, until the call ends. */
  watchLeaving(call: ActCall, view: Window): void;

  /** The elements in a part that match a plain selector, through shadow roots, and inside the fence. */
  within(call: ActCall, part: Element, selector: string): Element[];
  viewOf(element: Element): Window & typeof globalThis;
  name(call: ActCall, element: Element): NamedElement;
  /** Sends an event, but only inside the fence. True if it was sent and not cancelled. */
  fire(call: ActCall, target: Element, kind: string, type: string, init?: object): boolean;
  /** Sends `input` and `change`. */
  announce(call: ActCall, field: Element): void;
  focused(): Element | null;
  /** Moves the page's focus, but never the window's. */
  focus(call: ActCall, element: Element | null): void;

  /** The topmost element of the page at a point of a document's window. */
  hitAt(inner: Document, x: number, y: number): Element | undefined;
  aim(call: ActCall, element: Element): Aim | StepFault;
  checkClick(call: ActCall, element: Element, button?: number): StepFault | void;
  /** As `checkClick`, for what needs no pointer: only a layer over the page covers it. */
  checkKeys(call: ActCall, element: Element): StepFault | void;
  /** What forbids the browser's own reaction to a click on an element. */
  checkActivation(call: ActCall, element: Element, button?: number): StepFault | void;
  /** Whether a link or a form with this `target` loads in a new tab. */
  opensTab(element: Element, target: string | null): boolean;
  isDisabled(element: Element): boolean;

  /** Sends a pointer event and its mouse event. True if the page cancelled neither. */
  point(call: ActCall, aim: Aim, type: "down" | "move" | "up", init?: MouseEventInit): boolean;
  moveTo(call: ActCall, aim: Aim, init?: MouseEventInit): void;
  /** Makes `:hover` rules apply to an element, if this `begins` that or an earlier step has. */
  styleAsHovered(call: ActCall, element: Element, begins: boolean): void;
  endHover(): void;
  /** Sends the `click` alone. */
  activate(call: ActCall, element: Element, init?: MouseEventInit): void;
  click(call: ActCall, element: Element, count?: number, button?: number): Promise<Outcome>;
  /** A bare key gets its events, and none of what the browser would do. */
  press(
    call: ActCall,
    element: Element,
    key: Partial<StepKey>,
    options?: { isBare?: boolean },
  ): Promise<void>;
  /** Presses Escape to close a list or an editor, and not the dialog around it. */
  cancel(call: ActCall, element: Element): Promise<void>;

  /** The field or the editor that an element is, labels or holds. */
  fieldOf(call: ActCall, element: Element): HTMLElement | undefined;
  /** Makes an edit at the caret of the field or editor that has the focus. */
  edit(call: ActCall, field: HTMLElement, inputType: string, data?: string): void;
  /** Sends the keys for "select all" or "go to the end". True if the editor has taken them. */
  pressToPlaceCaret(call: ActCall, editor: HTMLElement, append: boolean): Promise<boolean>;
  /** Nothing if the field, which has the focus, is no code editor's. */
  typeInCodeEditor(call: ActCall, field: HTMLElement, text: string, append: boolean): Promise<Outcome | void>;
  isCell(call: ActCall, element: Element): boolean;
  checkField(call: ActCall, field: HTMLElement, step: Extract<Step, { action: "type" }>): StepFault | void;
  /** Whether a double click would reach the cell itself. */
  checkCell(call: ActCall, cell: Element): StepFault | void;
  typeInCell(call: ActCall, cell: Element, step: Extract<Step, { action: "type" }>): Promise<Outcome>;
  selectAll(field: HTMLElement): void;
  type(call: ActCall, field: HTMLElement, text: string, append: boolean): Promise<Outcome>;
}

interface Automation {
  act: Act;
  /** The page's errors that this grant has not been given yet. None while there is a fence. */
  takeErrors(scope: Scope): string[];
}
