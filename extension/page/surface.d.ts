/** What the scripts that hold a board over a page share, beside the messages in `../messages.d.ts`. */

/** What an element looks like, wherever it is. */
type Likeness = Pick<Fingerprint, "tag" | "text" | "row">;

/** What an element is, without its place. */
type Description = Omit<PageElement, "box" | "grip">;

/** One look at the page. It remembers what it has read, so it must not outlive a change. */
interface Survey {
  likeness(element: Element): Likeness;
  /** The visible elements that a selector matches. It throws if that is not valid. */
  matching(selector: string): Element[];
  /** The visible elements that look like a fingerprint, wherever they are among their kin. */
  lookalikes(fingerprint: Likeness & { selector: string }): Element[];
  describe(element: Element, brief?: boolean): Description;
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
  /** Gives the scrolling sheet the document's size, and returns its left edge. */
  fitSheet(): number;
  setVisible(visible: boolean): void;
  /** Puts them in front of all else in the top layer. */
  raise(): void;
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
declare var inkgateSurface: {
  /** The parent in the tree that is rendered. */
  parentOf(element: Element): Element | null;
  isShown(element: Element): boolean;
  roleOf(element: Element): string;
  isControl(element: Element): boolean;
  /** Its name or its first words. */
  nameOf(element: Element): string;
  wordsOf(element: Element): string;
  survey(onRoot?: (root: ShadowRoot) => void): Survey;
  boxOf(rect: DOMRect): Area;
  measure(element: Element): Pick<PageElement, "box" | "grip">;
  /** The page's topmost element at a point of the window. */
  elementAt(x: number, y: number, host: Element): Element | undefined;
  answer(question: PageQuestion, host: Element): PageElement[][];
  track(
    layers: Layers,
    send: (message: FromSurface) => void,
    signal: AbortSignal,
  ): (watches: Watch[]) => void;
  leftovers(): Leftover[];
  /** The focused element, inside open shadow roots too. */
  focused(): Element | null;
  /** The modal dialog or full-screen element outside which all is inert, or else the root element. */
  frontParent(): Element;
  createLayers(): Layers;
  shield(layers: Layers, signal: AbortSignal): void;
  link(layers: Layers, ticket: string, signal: AbortSignal): void;
};
