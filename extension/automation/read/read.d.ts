/** Reading a page. The blocks and answers that go to Rust are in `../../messages.d.ts`. */

/** A rectangle in the window of the element's own document. */
type Bounds = { left: number; top: number; right: number; bottom: number };

/** An element that is rendered, with what decides how much of it can be seen. */
interface Sight {
  element: Element;
  parent: Sight | null;
  depth: number;
  style: CSSStyleDeclaration;
  display: string;
  position: string;
  /** With that of the elements around it. */
  opacity: number;
  page: { view: Bounds; all: Bounds; bodyOverflows: boolean };
  /** Where it can show, and where its content can. */
  area: Bounds;
  inner: Bounds;
  isPanel: boolean;
  isMasked: boolean;
  isFrame: boolean;
  /** These are worked out when they are first needed. */
  backdrop?: number[] | null;
  isReadable?: boolean;
  cursor?: string;
}

interface Sights {
  /** Null if nothing in it can be seen. Neither of these knows the fence. */
  sightOf(element: Element): Sight | null;
  sightIn(element: Element, parent: Sight | null): Sight | null;
  /** Whether some of its box shows: a few pixels each way, or `side`. */
  hasBox(sight: Sight, side?: number): boolean;
  /** Whether a panel cuts off all but a sliver of it, as a folded menu with some padding does. */
  isSliver(sight: Sight): boolean;
  /** Whether it is a frame of the page's origin that is large enough to be read. */
  isOpenFrame(sight: Sight): boolean;
  /** Whether text that is directly in it is large and clear enough. */
  isReadable(sight: Sight): boolean;
  /** As much of a text as can be seen. */
  textOf(node: Text, parent: Sight, from?: number, to?: number): string;
  /** Whether its children are too deep to be read. */
  isDeepest(sight: Sight): boolean;
}

/** It remembers what it has read, so it must not outlive a change to the page. */
interface Look extends Sights {
  scope: Scope;
  /** As `sightOf`, but null outside the fence and in a withheld value. */
  reach(element: Element): Sight | null;
  isShown(element: Element): boolean;
  /** Whether it is a field that the page hides behind a look of its own. */
  isRestyled(element: Element): boolean;
  isSecret(element: Element): boolean;
  /** Whether it is a field whose value this grant may not read. */
  isWithheld(element: Element): boolean;
  /** Its first words, without fields' values. `isPlain` if those are all that it has. */
  wordsOf(sight: Sight): {
    text: string;
    picture: string;
    icon: string;
    isPlain: boolean;
    hasControl: boolean;
  };
  /** Whether it is one choice in a clickable list that has no roles. */
  isItem(sight: Sight | null): boolean;
  /** What a drawing or an icon without words tells, such as a trend's direction. */
  signOf(sight: Sight): string;
  /** An image's words. */
  pictureOf(sight: Sight): string;
  /** The name that its labels or its attributes give it. */
  givenName(element: Element): string;
  nameOf(element: Element): string;
  /** What kind of control it is, or "". With its sight, also if only its cursor tells. */
  roleOf(element: Element, sight: Sight | null): string;
  controlOf(element: Element, role: string): Control;
  identify(element: Element): Identity;
}

/** A row, card or dialog around a control. */
interface RowIdentity {
  key: string;
  index: string;
  phrases: string[];
  neighbors: string[][];
}

interface Identity {
  tag: string;
  kind: string;
  /** What its author calls it. */
  names: string;
  name: string;
  href: string;
  isField: boolean;
  address: string;
  /** The first other words around it. */
  context: string;
  /** From the inside out. */
  rows: RowIdentity[];
  /** Worked out when they are first needed. */
  keys?: string[];
}

interface RefEntry {
  ref: string;
  element: WeakRef<Element>;
  identity: Identity;
}

/** One grant's refs. */
interface RefTable {
  byRef: Map<string, RefEntry>;
  byElement: WeakMap<Element, RefEntry>;
  byKey: Map<string, RefEntry | null>;
}

interface Refs {
  /** Its ref, which is new if it had none. */
  give(element: Element, identity?: Identity): string;
  /** Returns what lets these nodes keep their refs, after an edit of Inkgate's own to their row. */
  hold(elements: Element[]): () => void;
  /** Its ref, if it has one. */
  current(element: Element): string | undefined;
  /** The ref that this node was last given, whatever it is now. */
  last(element: Element): string | undefined;
  find(ref: string): Element | null;
}

/** A control that has no ref yet. */
type GatheredControl = { control: Control; element: Element; identity?: Identity };
type GatheredSpan = Exclude<Span, { control: Control }> | GatheredControl;

interface Gathered extends Omit<Block, "spans"> {
  spans: GatheredSpan[];
  /** The element whose box it is in. */
  owner: Element;
  /** About how many characters it will take. */
  size: number;
  hasContent?: boolean;
}

/** What a walk hands down from an element to its children. */
interface Context {
  owner: Element;
  indent: number;
  heading?: number;
  list?: { next: number };
  /** `covered` has, for each column, the first row that no cell above reaches into. */
  table?: { rows: number; covered: number[] };
  row?: { index: number; column: number; written: number; isHeader: boolean; isOver: boolean };
  isPre?: boolean;
  isCode?: boolean;
  isStruck?: boolean;
  isQuoted?: boolean;
  isOneLine?: boolean;
  onlyControls?: boolean;
}

/** An element that a walk is in. */
interface Level {
  element: Element | null;
  sight: Sight | null;
  nodes: Node[];
  index: number;
  /** How much of a long text has been read. */
  offset: number;
  context: Context;
  isBlock?: boolean;
  isBoxed?: boolean;
  /** The index of its first block, and whether any child gave more than one. */
  first?: number;
  isStacked?: boolean;
  exits?: (() => unknown)[];
}

interface GatherOptions {
  /** Leaves out navigation and the like, and gives links no refs. */
  onlyContent?: boolean;
  /** Notes each control's identity, for a ref that is given later. */
  identifies?: boolean;
  onEnter?(element: Element): void;
  /** How many of `nodes` to pass over, from `index` on. */
  skip?(nodes: Node[], index: number, parent: Element, walk: Walk): number;
}

interface Walk {
  blocks: Gathered[];
  /** How many of those can no longer change. */
  readonly settled: number;
  size: number;
  visited: number;
  isDone: boolean;
  /** The page changed under it, so that going on could skip or repeat something. */
  isBroken: boolean;
  run(isEnough: () => boolean): void;
  /** To be called once the page's scripts may have run. */
  resume(look: Look): void;
}

interface Reading {
  number: number;
  walk: Walk;
  scope: Scope;
  /** The words that it was skimmed for, if it was. */
  sought: string;
  stamp: unknown[];
  /** Rises to end the gathering ahead. */
  turn: number;
  timer?: number;
  /** How far it has been delivered. */
  size: number;
  visited: number;
}

interface ChangeWatch {
  hasChanged(): boolean;
  /** Reads the page now. `finish` uses that reading if it comes soon, and no change was seen in between. */
  readAhead(): void;
  finish(): RawChanges;
  stop(): void;
}

interface Automation {
  /** The selector of a dialog that is in front of the page. */
  MODAL: string;
  refOf(element: Element, scope: Scope): string;
  /** The visible elements inside that a ref or selector names. It throws for a selector that is refused. */
  resolve(target: string, scope: Scope): Element[];
  isSecret(element: Element, labels?: Iterable<Element>): boolean;
  /** Such as `button "Save"`. */
  labelOf(element: Element, scope: Scope): string;
  hasText(text: string, scope: Scope): boolean;
  watchChanges(scope: Scope): ChangeWatch;

  /** From now on, a password field in it stays secret when it is revealed. */
  watchSecrets(root: Document | ShadowRoot): void;
  /** Whether it is painted under the background of an element around it. */
  isBuried(sight: Pick<Sight, "element" | "style" | "parent" | "page">): boolean;
  standsOut(sight: Sight, scope: Scope): boolean;
  /** Legible, on one line, and cut. */
  tidy(text: string, most: number): string;
  sights(scope: Scope): Sights;
  look(scope: Scope): Look;
  /** Its children in the tree that is rendered. */
  childrenOf(element: Element): Node[];
  elementsIn(parent: ParentNode, most?: number): Element[];
  /** The box of the code editor that takes its keys through this field, which it keeps out of sight. */
  editorAround(element: Element): HTMLElement | undefined;
  /** For a switch with no ARIA: by where its knob is, or else by its classes. */
  isSwitchedOn(track: Element): boolean;
  holdsValue(element: Element): boolean;
  identities(look: Look): Look["identify"];
  isSame(was: Identity, now: Identity): boolean;
  /** What a new node must share with it to take its place, the strictest first. */
  keysOf(identity: Identity): string[];
  refs(look: Look): Refs;
  refTables?: Map<string, RefTable>;
  /** What a selector that tests nothing private matches inside. If `deep`, also in shadow roots and frames. */
  elementsMatching(plain: string, scope: Scope, deep: boolean): Element[];
  locate(target: string, look: Look): { elements: Element[]; refusal?: string };
  gather(roots: Element[], look: Look, options?: GatherOptions): Walk;
  /** Whether it is a part of a line, which is read whole or not at all. */
  isInLine(element: Element): boolean;
  /** What a block says, without spaces between its spans. */
  wordsIn(block: Gathered): string;
  /** For a search for these words, which are in lower case. */
  skimmer(words: string[], scope: Scope): GatherOptions["skip"];
  toBlock(block: Gathered, refOf: (span: GatheredControl) => string | undefined): Block;
  readings?: Map<string, Reading>;
}
