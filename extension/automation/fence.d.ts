/** The fence, and what the person sees of it on the page. */

/** A box that follows an element. */
interface Outline {
  element: Element;
  kind: "picked" | "hidden" | "step" | "question" | "offered" | "removed";
  words?: string;
}

/** The small mark that says who has access. */
interface AccessMark {
  who: string;
  what: string;
  isPaused: boolean;
  buttons: { name: string; look: string; press(): void }[];
}

/** Inkgate's own layer over the page. It is on the page only while it shows something. */
interface Overlay {
  host: HTMLElement;
  /** Makes an element. */
  create(name: string, className?: string, ...children: (Node | string)[]): HTMLElement;
  /** Takes the place of a group's earlier outlines. */
  outline(group: string, outlines: Outline[]): void;
  setMark(mark: AccessMark | null): void;
  /** Lays an element over the whole window, or takes it away. With `dims`, what is not picked is darker. */
  setCover(cover: HTMLElement | null, dims?: boolean): void;
  /** Whether to tell of changes even while nothing shows. */
  keepWatching(on: boolean): void;
  /** Called some time after the page has changed. */
  onChange?(): void;
}

/** A picked or hidden part, as it stands in this document. */
interface FencePart {
  id: string;
  isHidden: boolean;
  /** Its element, unless it is lost. */
  node: Element | null;
  /** Whether the background has yet to confirm that. */
  isAwaited: boolean;
  /** Whether it is hidden, has no element, and the person has said that it is not at this address. */
  isAbsent: boolean;
  /** While that is to be confirmed again, the new elements that may be it. */
  suspects: Element[];
  /** How often it was taken for another element than it is, or was hidden and lost. */
  mistakes: number;
}

interface Parts {
  of(fence: ScriptFence): { picked: FencePart[]; hidden: FencePart[] };
  /** Makes a part of an element, and describes it for the background. */
  add(node: Element, isHidden: boolean): { id: string; element: PageElement };
  keepOnly(parts: FencePart[]): void;
  /** Reports those whose element has changed or gone. With `seeksLost`, also those that had none. */
  review(parts: FencePart[], seeksLost: boolean): void;
  /** Takes the answer to the oldest report. */
  decide(decision: Extract<ToAutomation, { type: "found" }>): void;
  /** Resolves when every report so far has its answer. */
  decided(): Promise<void>;
  /** The link has closed, so the next background knows nothing of them. */
  restart(): void;
  isOnPage(node: Element | null | undefined): node is Element;
  onDecision?(): void;
}

type Direction = "out" | "in" | "previous" | "next";

/** Points and boxes are in the window. */
interface Pointing {
  at(x: number, y: number): Element | undefined;
  /** The largest elements that a box covers. */
  within(box: DOMRect, hides: boolean): Element[];
  step(from: Element | undefined, direction: Direction): Element | undefined;
}

interface Scope {
  parts: FencePart[];
  /** Whether the background has confirmed each part's element. */
  isSettled(): boolean;
  /** Has the background decide on the parts that have changed. On a restless page it may give up. */
  confirmParts(): Promise<void>;
}

interface Automation {
  parts: Parts;
  pointing: Pointing;
  /** What is thrown when the fence ends a call. A handler lets it pass. */
  Fenced: new (why: FenceStop, popup?: unknown) => Error & { why: FenceStop; popup: unknown };
  /** Gathers an answer once the parts are found, and gives it only if they were what they were taken for. */
  withinFence(scope: Scope, signal: AbortSignal, gather: () => unknown): Promise<unknown>;
  /** After a step: finds the parts again, and ends the call if the person has to be asked about a popup. */
  admitPopups(scope: Scope, signal: AbortSignal): Promise<void>;
  /** The open popups that are tied to controls in `parts`. If `deep`, also to those in shadow roots and frames. */
  tiedPopups(parts: Element[], isHidden: (control: Element) => boolean, deep: boolean): Element[];
  openPopups(): Element[];
  /** Those of every grant on this page, as far as they can be found now. */
  hiddenParts?(): Promise<FencePart[]>;
  showAccess(access: PageAccess | null): void;
  /** Opens the picker on a list of parts, until `signal`. */
  pick(picking: Picking, earlier: FencePart[], signal: AbortSignal): void;
  overlay: Overlay;
  styleOverlay(root: Document | ShadowRoot, view: typeof globalThis): void;
  /** Whether it is the overlay or a board. */
  isOwn(element: Element): boolean;
  /** Shows for a moment what a step does, and to which element. */
  showStep(element: Element | null, words: string): void;
  /** Outlines the elements of the steps that the person is asked about, until it is called with null. */
  showQuestion(items: { element: Element; words: string }[] | null): void;
}
