/** Outlines and pictures. */

/** The order in which the page is painted, at one moment. */
interface Stacking {
  /** False also where that is in doubt. */
  isInFront(element: Element, other: Element): boolean;
  /** The areas of its box through which nothing shows. */
  opaqueParts(element: Element): Area[];
}

interface Automation {
  /** Whether a selector of the element model's is one that `locate` takes, and tells nothing of a value. */
  isUsable(selector: string): boolean;
  stacking(): Stacking;
  /** What to paint over in an area of the window. */
  masksIn(view: Area, scope: Scope): PictureMask[];
  overlap(one: Area, other: Area): Area;
  /** What the panels around an element leave of an area. With `isContent`, the element can be one of them. */
  clipped(area: Area, element: Element, isContent?: boolean): Area;
}
