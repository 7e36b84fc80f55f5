/** What the scripts in a web page share, beside the messages in `../messages.d.ts`. */

/** What a page says of a tool. */
interface ToolDescription {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object | string | null;
  outputSchema?: object | string | null;
  annotations?: Record<string, boolean> | null;
}

/** A tool as a page registers it. */
interface Tool extends ToolDescription {
  execute(input: any, options: { signal: AbortSignal }): unknown;
}

/** A tool as a context lists it. The oldest forms of the API name no window. */
interface ListedTool extends ToolDescription {
  /** Null once its document is gone. */
  source?: Window | null;
  /** What `source` is called before Chrome 160. */
  window?: Window;
  origin?: string;
}

/** WebMCP in every form that pages use: today's, and the older ones of polyfills and Firefox. */
interface AnyModelContext extends Partial<EventTarget> {
  registerTool(tool: Tool, options?: { signal?: AbortSignal }): any;
  unregisterTool?(name: string): unknown;
  getTools?(): Promise<ListedTool[]>;
  listTools?(): ListedTool[];
  executeTool?(tool: ListedTool | string, input: unknown, options?: { signal?: AbortSignal }): unknown;
  callTool?(call: { name: string; arguments: unknown }): unknown;
  invokeTool?(name: string, input: unknown): unknown;
  __isWebMCPPolyfill?: boolean;
}

/** From the page's own world to the relay. Those that Rust does not know end there. */
type ToRelay = FromPage | { type: "ping" } | { type: "listening" } | { type: "askPolicy" };

/**
 * From the relay to the page's own world. With `cutOff`, a new relay or the watchdog says that the relay
 * which took the calls so far is gone.
 */
type FromRelay = ToPage | { type: "cutOff" };

type BoardMessage = Extract<ToPage, { type: "board" }>;

/** A navigation to another document, with the history entry that it set out from. */
interface Departure {
  event: NavigateEvent;
  entry: NavigationHistoryEntry | null;
}

/** A form that was submitted, with the frames' documents at that moment. */
interface Submission {
  form: HTMLFormElement;
  /** The tool that the form is. */
  tool: string | null;
  documents: (Document | null)[];
}

/** What has happened in a document since a run began there, or else since the document did. */
interface Trail {
  /** The history entry at its start. */
  entry: NavigationHistoryEntry | null;
  /** The tools that have run. There are several if their runs overlapped. */
  tools: (string | null)[];
  /** Whether the person has used the page, so that where it goes may be their doing. */
  byPerson?: boolean;
  /** The latest, unless that is the person's. */
  departure?: Departure | null;
  /** The latest that a run can have made. */
  submission?: Submission;
}

/** Our stand-in for `document.modelContext`, while it is installed. */
interface StandIn {
  context: AnyModelContext & EventTarget;
  tools: Map<string, Tool>;
  /** What `waitForToolsUntil()` still waits for. */
  pending: Set<unknown>;
  /** The failures that `executeTool` reports under a name other than OperationError. */
  errorNames: WeakMap<object, string>;
  /** Runs a tool, and keeps the error or the text that `executeTool` would hide. */
  run(name: string, input: string, signal: AbortSignal): Promise<string | null>;
  /** Takes it out of the page, unless a tool is registered with it. */
  withdraw(): void;
  /** What a tool returns to say that it navigated. */
  navigated: symbol;
}

/** What Inkgate's scripts in the page's own world share, under `Symbol.for("inkgate")`. */
interface Channel {
  /** Tells whether the relay took the message. */
  send(message: ToRelay, body?: string): boolean;
  listen(listener: (message: FromRelay, body: string) => void): void;
  /** Whether the background lets this frame have tools, which the stand-in only passes on. */
  allowed(): Promise<boolean>;
  /** A JSON array of as many of these JSON texts as one report has room for. */
  arrayOf(items: string[]): string;
  /** The page's WebMCP objects. */
  contexts(): AnyModelContext[];
  /** The tools that this frame has registered with one of them. */
  list(context: AnyModelContext): Promise<ListedTool[]>;
  /** Called when the page may have brought another context, or has asked that its tools be waited for. */
  watchers: Set<() => void>;
  /** The WebMCP names that are Inkgate's own. */
  own: Set<string>;
  /** The scripts that have run here. */
  loaded: Set<"agent" | "forms" | "site-tools" | "watchdog">;
  standIn?: StandIn;
  trail?: Trail;
}

/** What Inkgate's scripts in the isolated world share. */
declare var inkgateRelay:
  | {
      connect(): void;
      /** Whether the extension that injected it is still loaded. */
      isRunning(): boolean;
      /** Aborted once it is found not to be. */
      signal: AbortSignal;
      /** Gives the background the facts about the permissions policy, if the page has shown any interest in tools. */
      introduce(): void;
      /** Tells the background that they have changed. */
      reportPolicy(): void;
      /** An element's shadow root, even a closed one. */
      shadowRootOf(element: Element): ShadowRoot | null | undefined;
      ticket?: string | null;
      startMode?: StartMode;
      onTicket?(): void;
      policyFacts?(): Promise<PolicyFacts>;
      /** Asks the parent's script to report this frame's element. */
      askParent?(): void;
    }
  | undefined;

interface Window {
  [key: symbol]: Channel;
  calcbeDrawAgent?: object;
}

interface Document {
  modelContext?: AnyModelContext;
  prerendering?: boolean;
  featurePolicy?: { features(): string[]; allowsFeature(feature: string): boolean };
}

interface Navigator {
  modelContext?: AnyModelContext;
  modelContextTesting?: AnyModelContext;
}

interface WindowEventMap {
  "inkgate-board-started": MessageEvent;
  "inkgate-from-page": CustomEvent<string>;
  "inkgate-to-page": CustomEvent<string>;
}
