/** What the scripts in a web page share. The messages mirror `crates/engine/protocol/src/page.rs`. */

interface ToolDefinition {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object | string;
  annotations?: Record<string, boolean>;
}

/** A tool as a page registers it. */
interface Tool extends ToolDefinition {
  execute(input: any, options: { signal: AbortSignal }): unknown;
}

/** A tool as a context lists it. The older forms of the API name no window. */
interface ListedTool extends ToolDefinition {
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

type RunOutcome = "returned" | "threw" | "missing" | "navigated" | "tooLarge";

interface ChildFrame {
  token: string;
  allow: string;
  source?: string;
}

interface PolicyFacts {
  verdict: boolean | null;
  header: string;
  token: string;
  depth: number;
  isParentSilent: boolean;
  children: ChildFrame[];
}

type FromPage =
  | { type: "hello"; route: string; title: string }
  | { type: "call"; call: number; tool: string }
  | { type: "registered"; tools: string[]; taken: string[] }
  | { type: "tools" }
  | { type: "forms" }
  | { type: "ran"; call: number; outcome: RunOutcome }
  // This one starts at the relay.
  | ({ type: "policy" } & PolicyFacts)
  // These end at the relay.
  | { type: "ping" }
  | { type: "listening" }
  | { type: "askPolicy" };

interface BoardMessage {
  type: "board";
  ticket?: string | null;
  startMode: StartMode;
  methods: [method: string, tool: string][];
  tools: ToolDefinition[];
}

type ToPage =
  | BoardMessage
  | { type: "noBoard" }
  | { type: "share"; on: boolean }
  | { type: "reply"; call: number }
  | { type: "run"; call: number; tool: string }
  | { type: "abort"; call: number }
  | { type: "policy"; allowed: boolean }
  // The relay that took the calls so far is gone. A new relay or the watchdog says so.
  | { type: "cutOff" };

/** Our stand-in for `document.modelContext`, while it is installed. */
interface StandIn {
  context: AnyModelContext & EventTarget;
  tools: Map<string, Tool>;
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
  send(message: FromPage, body?: string): boolean;
  listen(listener: (message: ToPage, body: string) => void): void;
  /** Whether the background lets this frame have tools, which the stand-in only passes on. */
  allowed(): Promise<boolean>;
  /** The page's WebMCP objects. */
  contexts(): AnyModelContext[];
  /** The tools that this frame has registered with one of them. */
  list(context: AnyModelContext): Promise<ListedTool[]>;
  /** Called when the page may have brought another context. */
  watchers: Set<() => void>;
  /** The WebMCP names that are Inkgate's own. */
  own: Set<string>;
  /** The scripts that have run here. */
  loaded: Set<"agent" | "forms" | "site-tools" | "watchdog">;
  standIn?: StandIn;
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
