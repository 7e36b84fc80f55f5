/** What the scripts that hold a board over a page share, beside the messages in `../messages.d.ts`. */

/** What an element is, without its place. */
type Description = Omit<PageElement, "box" | "grip">;

type Boxes = Pick<PageElement, "box" | "grip">;

/** How much of a description is wanted. Each has all of the one before. */
type Detail = "name" | "selector" | "context";

/** The rows around an element, as far as it takes to find the same ones around another. */
type RowLevel = Pick<RowContext, "kind" | "depth">;

/** What a search goes by: a stored fingerprint, or an element as it was last seen. */
interface Sought {
  fingerprint: Fingerprint;
  name: string;
  place: string;
  path: string[];
  rows: Pick<RowContext, "kind" | "depth" | "key" | "index" | "phrases">[];
}

/** What takes long to read on a long page. It holds until an element comes, goes or gets other attributes. */
interface Lists {
  queryIn(root: Element | Document | ShadowRoot): (selector: string) => Element[];
  childrenOf(parent: ParentNode | null): Element[];
  /** Those of a list that match a selector. */
  among(list: Element[]): (selector: string) => Element[];
  /** Those of a list that are not a node's children. */
  outside(list: Element[]): (parent: Node | null) => Element[];
  /** The start of its `textContent`, unless it has a shadow root. */
  textOf(element: Element): string;
  /** For each element around a text that has changed. */
  forgetText(element: Element): void;
}

/** The part of a survey that makes and runs selectors. */
interface Selectors {
  lists: Lists;
  /** The elements that a selector matches. It throws if that is not valid. */
  all(selector: string): Element[];
  /** The visible ones of those. */
  matching(selector: string): Element[];
  /** What a plain selector matches in the page or an element. If `deep`, also in shadow roots and frames. */
  inside(scope: Element | null, selector: string, deep: boolean): Element[];
  selectorOf(element: Element): string;
  /** Whether it has a name that nothing else in its root has. */
  isNamed(element: Element): boolean;
  /** Its tag and its first lasting class, as a selector. */
  kindOf(element: Element): string;
  /** Its element siblings and itself. */
  siblingsOf(element: Element): Element[];
}

/** The part of a survey that reads the rows and cards that elements are in. */
interface Rows {
  /** The rows around an element from the inside out, or those that correspond to `levels`. */
  around(element: Element, levels?: RowLevel[]): Element[];
  describe(row: Element, element: Element): RowContext;
  phrasesOf(element: Element): string[];
  /** The few of `pool` whose text is most like `phrases`. Of equals, those nearest to `index`. */
  mostAlike(
    pool: Element[],
    phrases: string[],
    index: number,
    isWanted?: (row: Element) => boolean,
  ): Element[];
}

/** One look at the page. It remembers what it has read, so it must not outlive a change. */
interface Survey extends Selectors {
  rows: Rows;
  /** The kinds or names of its nearest ancestors. */
  pathOf(element: Element): string[];
  /** The way down to it from `row`, or else from its nearest ancestor with a name. */
  placeOf(element: Element, row?: Element): string;
  /** The first words before it and after it. */
  neighborsOf(element: Element): [string, string];
  describe(element: Element, detail: Detail, levels?: RowLevel[]): Description;
}

/** The board's elements in the page. */
interface Layers {
  host: HTMLElement;
  frame: HTMLIFrameElement;
  /** Whether the board has the whole window and the keys. */
  isDrawing?: boolean;
  /** Takes a key that was meant for the board. */
  onKey?(key: KeyPress): void;
  /** Lays out new sheets, where the board's frame can find them. */
  offerSheets(): Promise<void>;
  /** Gives the scrolling sheet the document's size, and returns what it measured. */
  fitSheet(): Omit<PageViewport, "x" | "y">;
  /** With a `hole`, only that area of the window is hidden. */
  setVisible(visible: boolean, hole?: Area): void;
  /** Puts them in front of all else in the top layer. */
  raise(): void;
  /** The same for the frame alone, of which the page gets no event. */
  raiseFrame(): void;
}

/** The page's focus and selection, as they were before the board took the keys. */
interface PageFocus {
  /** Looks where they are now. While the person draws, it sees that the keys reach the board from there. */
  note(): void;
  /** Puts them back, if the board has the focus. */
  giveBack(): void;
}

/** A board that has outlived the extension that put it on the page. */
interface Leftover {
  host: Element;
  root: ShadowRoot;
  frame: HTMLIFrameElement;
}

interface Element {
  /** Firefox only. */
  openOrClosedShadowRoot?: ShadowRoot | null;
}

/** Each of these scripts adds its part. */
declare var inkgateSurface: TextSurface & {
  /** The frame that an element is in, unless it is in the page itself. */
  frameOf(element: Element): Element | null;
  /** The parent in the tree that is rendered, which goes on from a frame into the page. */
  parentOf(element: Element): Element | null;
  /** The node if it is an element, and the elements around it by `parentOf`, from the inside out. */
  chainOf(node: Node): Element[];
  /** Whether a node is `outer` or is rendered in it. */
  isWithin(node: Node, outer: Element): boolean;
  /** Its open shadow root, or its document if it is a frame of the page's origin. */
  rootIn(element: Element): Document | ShadowRoot | null;
  isShown(element: Element): boolean;
  roleOf(element: Element): string;
  isControl(element: Element): boolean;
  /** Its name or its first words. */
  nameOf(element: Element): string;
  wordsOf(element: Element): string;
  /** Its first stretches of text, such as a row's cells, but for those in what `except` matches. */
  phrasesOf(element: Element, except?: string): string[];
  /** Whether it has text that is in none of its children. */
  hasOwnWords(element: Element): boolean;
  /** The selector for the name that its author gave it, or "". */
  nameIn(element: Element): string;
  /** Whether it says that it is a row, or has several siblings of its kind. */
  isRepeated(element: Element): boolean;
  /** What says that it is a row. */
  ROW: string;
  remembering<Key, Value>(work: (key: Key) => Value): (key: Key) => Value;
  lists(): Lists;
  selectors(onRoot?: (root: Document | ShadowRoot) => void, lists?: Lists): Selectors;
  rows(selectors: Selectors): Rows;
  survey(onRoot?: (root: Document | ShadowRoot) => void, lists?: Lists): Survey;
  /** The elements that may be the one that is sought. */
  search(survey: Survey, sought: Sought): Element[];
  /** The rules of fingerprints that have no signals. */
  plainSearch(survey: Survey): {
    search(fingerprint: Fingerprint): Element[];
    rowAndTwins(element: Element): Pick<Fingerprint, "row" | "twins">;
  };
  /** Its box in the page's window, also if it is in a frame. */
  rectOf(element: Element): DOMRect;
  /** Where a frame's own window is in the window around it, and how much it is scaled. */
  viewOf(frame: Element): { x: number; y: number; scale: number };
  /** From the window that `element` is in to the page's. */
  inPage(rect: DOMRect, element: Element): DOMRect;
  /** The part that two boxes share, which has no size if they share none. */
  overlap(one: Area, other: Area): Area;
  meets(one: Area, other: Area): boolean;
  /** Those in the window. `host` is the board's element. */
  openDialogs(host: Element): PageDialog[];
  /** A box of the window, in the document. */
  boxOf(rect: Area, scroll?: { x: number; y: number }): Area;
  /** If it has its `earlier` size, its words are taken to be where they were in it. */
  measure(element: Element, scroll?: { x: number; y: number }, earlier?: Boxes): Boxes;
  /** Whether it stays in the window, and the panels and frames that can scroll it out of sight. */
  surroundings(element: Element): { fixed: boolean; clips: Element[] };
  /** The dialog, menu or the like that it is in, which the page shows only at times. */
  transientAround(element: Element): Element | undefined;
  /** Scrolls the page and its panels until it shows, as far as `depth` below its top edge. */
  reveal(element: Element, depth: number): void;
  /** The page's topmost element at a point of the window, also in a frame of the same origin. */
  elementAt(x: number, y: number, host: Element, root?: Document | ShadowRoot): Element | undefined;
  /** Turns the wheel over an element, or else over the page. Tells whether anything took it. */
  scrollFrom(element: Element | undefined, left: number, top: number): boolean;
  /** Returns what gives the boxes of the page's controls that reach into a part of the window. */
  watchControls(host: Element, onChange: () => void, signal: AbortSignal): (area: Area) => Promise<Area[]>;
  /** The element that a person sees at a point of the document, then its ancestors. */
  chainAt(x: number, y: number, host: Element): Element[];
  /** Once a board follows elements: those, by the numbers that it knows them by. */
  markedElements?(): Map<number, Element>;
  track(
    layers: Layers,
    send: (message: FromSurface) => void,
    signal: AbortSignal,
    /** Called whenever anything on the page may have changed. */
    onChange: () => void,
  ): {
    /** A new look at the page. */
    survey(): Survey;
    watch(watches: Watch[]): void;
    follow(choices: [key: number, node: number | null][]): void;
  };
  /** Keeps the board told which page this is. Returns a function that tells it at once. */
  summarise(host: Element, send: (message: FromSurface) => void, signal: AbortSignal): () => void;
  leftovers(): Leftover[];
  /** The focused element, inside open shadow roots too. */
  focused(): Element | null;
  /** The modal dialog or full-screen element outside which all is inert, or else the root element. */
  frontParent(): Element;
  /** Open or closed. */
  shadowRootOf(element: Element): ShadowRoot | null;
  /** Registers one of Inkgate's own elements, until `signal`. */
  keepOutOfPictures(host: Element, setVisible: Layers["setVisible"], signal?: AbortSignal): void;
  keptOutOfPictures(element: Element): boolean;
  /** Hides all of those until `signal`, or at least what they have in an area of the window. */
  hideForPicture(signal: AbortSignal, area?: Area): void;
  /** Where in the window the board shows that it has hidden this area. */
  beaconBeside(hole: Area): Area;
  /** Whether it is one of those, and nothing in it can still show. */
  isHiddenForPicture(element: Element): boolean;
  /** Resolves when the page as it is now is on the screen, or to false if the tab is not in front. */
  painted(): Promise<boolean>;
  createLayers(): Layers;
  /** While there is a board. */
  raiseBoard?(): void;
  shield(
    layers: Pick<Layers, "host" | "frame" | "isDrawing" | "onKey">,
    signal: AbortSignal,
    view?: Window,
  ): void;
  /** It also shields the page, and each of its frames that gets the focus. */
  keepFocus(layers: Layers, signal: AbortSignal): PageFocus;
  link(layers: Layers, pageFocus: PageFocus, ticket: string, signal: AbortSignal): void;
};
