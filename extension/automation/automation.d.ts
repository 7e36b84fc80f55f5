/** What the scripts that read and use a page share, beside the messages in `../messages.d.ts`. */

/** One grant's view of the page. */
interface Scope {
  /** The grant's id. */
  grant: string;
  mayAct: boolean;
  hasPickedParts: boolean;
  hasHiddenParts: boolean;
  /** Whether it has either. */
  isFenced: boolean;
  /** Where reading starts, in document order. */
  roots(): Element[];
  /** Whether it is inside the fence, in no hidden part, and not Inkgate's own. */
  contains(node: Node): boolean;
  /** For a walk down from the roots: whether this very element is hidden or Inkgate's own. */
  excludes(element: Element): boolean;
  /** The client's next unused number for a ref. */
  takeRef(): number;
}

/**
 * Its value is sent as JSON. `signal` is the same for all of a call's questions, and aborts when the call ends.
 * `answerNow` sends an answer in its place, for when the page is about to block.
 */
type Handler<Asked> = (
  question: Asked,
  scope: Scope,
  signal: AbortSignal,
  answerNow: (answer: unknown) => void,
) => unknown;

/** Each of these scripts adds its part. */
interface Automation {
  handlers: { [Type in Question["type"]]?: Handler<Extract<Question, { type: Type }>> };
  scopeOf(grant: ScriptGrant, takeRef: () => number): Scope;
  connect(): void;
  /** JSON that Rust can read: a page's text may have half of a surrogate pair. */
  toJson(value: unknown): string;
  send(message: FromAutomation, body?: string): void;
}

declare var inkgateAutomation: Automation;
