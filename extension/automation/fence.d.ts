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
  /** Lays an element over the whole window, or takes it away. */
  setCover(cover: HTMLElement | null): void;
  /** Called some time after the page has changed, while anything shows. */
  onChange?(): void;
}

interface Automation {
  overlay: Overlay;
  overlayStyles: string;
  /** Whether it is the overlay or a board. */
  isOwn(element: Element): boolean;
  /** Shows for a moment what a step does, and to which element. */
  showStep(element: Element | null, words: string): void;
  /** Outlines the elements of the steps that the person is asked about, until it is called with null. */
  showQuestion(items: { element: Element; words: string }[] | null): void;
}
