/** What a marker records of its page. The steps and their answers are in `../messages.d.ts`. */

/** A marker's picture, from its aim to its end. */
interface MarkerPicture {
  /** Null if the tab is not in front, or the element does not show. */
  aim(element: Element | null, spot: [number, number], scrolls: boolean): Promise<PictureAim | null>;
  frame(area: Area): Promise<PictureLayout | null>;
  /** Whether the page has stayed still. */
  finish(): Promise<boolean>;
}

interface Evidence {
  /** What the person can see: the whole page, without fields' values. */
  scope: Scope;
  address(): PageAddress;
  hiddenParts(): Promise<HiddenParts>;
  excerptOf(element: Element): ElementExcerpt;
  /** `host` is the board's element. It also ends with `signal`. */
  picture(host: Element, signal: AbortSignal): MarkerPicture;
  /** Gives the function that answers one board's steps, from JSON to JSON. */
  recorder(host: Element, signal: AbortSignal): (step: string) => Promise<string>;
}

interface Automation {
  evidence: Evidence;
}
