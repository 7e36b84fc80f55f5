/** Outlines and pictures. */

/** The order in which the page is painted, at one moment. */
interface Stacking {
  /** False also where that is in doubt. */
  isInFront(element: Element, other: Element): boolean;
  /** The areas of its box through which nothing shows. */
  opaqueParts(element: Element): Area[];
}

interface Picture {
  call: AbortSignal;
  life: AbortController;
  /** Where the person had each panel. */
  scrolls: Map<Element, ScrollToOptions>;
  origin?: [number, number];
  /** Whether the masks have been where they were, whenever it was asked. */
  isStill?: () => boolean;
}

/** What a client's pictures and a marker's have in common. */
interface Pictures {
  /** Waits for any other picture to end. This one ends with `call`, and the scroll then goes back. */
  begin(call: AbortSignal): Promise<Picture>;
  /** Brings an element's rows into view, from `from` down. It scrolls only what the person could. */
  reveal(element: Element, from: number, picture: Picture): void;
  /** Brings a point of the document into view. */
  center(x: number, y: number, picture: Picture): void;
  /** Gives the picture its `isStill`, and asks that in each frame. */
  watch(picture: Picture, masks: PictureMask[], masksNow: () => PictureMask[] | null): void;
  isPinched(): boolean;
  windowArea(): Area;
}

interface Automation {
  pictures: Pictures;
  /** Whether a selector of the element model's is one that `locate` takes, and tells nothing of a value. */
  isUsable(selector: string): boolean;
  /**
   * Gives the first two places that have one of the spellings, in what a ref or selector names or else in all that
   * is inside. If there is none, it gives the first element that is named, without words.
   */
  quotes(look: Look): (target: string, spellings: string[]) => BlockWords[];
  stacking(): Stacking;
  /** What to paint over in an area of the window. Without a fence, `among` can stand for the whole page. */
  masksIn(view: Area, scope: Scope, among?: Element[]): PictureMask[];
  /** Gives the function that lists the page's fields and frames, until `signal`. It never holds the page up. */
  watchMaskable(signal: AbortSignal): Promise<() => Element[]>;
  /** What the panels around an element leave of an area. With `isContent`, the element can be one of them. */
  clipped(area: Area, element: Element, isContent?: boolean): Area;
}
