/** What the scripts share that tie marks to words. */

/** A stretch of one text node. */
interface TextPart {
  node: Text;
  from: number;
  to: number;
}

/** What one text node adds to a reading. */
interface TextPiece {
  node: Text;
  /** Where it starts in the node, and in the reading. */
  from: number;
  start: number;
  text: string;
  /** Worked out when they are first needed. */
  offsets?: number[];
}

/** Text with one space for each stretch of white space, and a line break where no words can run on. */
interface TextReading {
  text: string;
  pieces: TextPiece[];
}

/** Says what of a page is read. */
interface TextReader {
  longest: number;
  childrenOf(element: Element): Iterable<Node>;
  /** Whether no words run on across it. */
  isBarrier?(element: Element): boolean;
  shows(element: Element, style: CSSStyleDeclaration): boolean;
  /** The starts and ends of what shows of a node, with null for what is cut off between them. */
  spansOf(node: Text, parent: Element, style: CSSStyleDeclaration): ([number, number] | null)[];
}

/** An element, and words in it. */
interface BlockWords {
  block: Element;
  excerpt?: Excerpt;
}

interface TextSurface {
  /** Its children in the tree that is rendered. */
  nodesIn(parent: Element): Iterable<Node>;
  isField(element: Element): boolean;
  /** Without the characters that draw nothing. */
  legible(text: string): string;
  readText(roots: Element[], reader?: TextReader): TextReading;
  /** The parts of nodes that a span of a reading is made of. */
  partsOf(reading: TextReading, start: number, end: number): TextPart[];
  /** The span of a reading that these parts of its nodes make. */
  spanOf(
    reading: TextReading,
    partIn: (node: Text) => Omit<TextPart, "node"> | undefined,
  ): [start: number, end: number] | null;
  /** The box on each line of a span of an element's reading, in the page's window. */
  linesOf(element: Element, reading: TextReading, start: number, end: number): DOMRect[];
  /** The nearest element around these nodes that is not a part of a line. */
  blockAround(nodes: Node[], isAllowed?: (element: Element) => boolean): Element | undefined;
  /** With one run, for these parts. */
  excerptOf(block: Element, reading: TextReading, parts: TextPart[]): Excerpt;
  /** With a run for each word in an area of the document. */
  wordsIn(area: Area, host: Element): BlockWords | undefined;
  /** The selected words, if they are in the window. They are then no longer selected. */
  takeSelection(): BlockWords | undefined;
  followPassages(
    send: (message: FromSurface) => void,
    signal: AbortSignal,
  ): { watch(watches: PassageWatch[]): void; pageChanged(): void };
}
