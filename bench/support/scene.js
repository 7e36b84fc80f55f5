// The scene of the drawing benchmarks: equal parts rectangles, ellipses, arrows and short texts.
// These functions are sent into pages as text, so each stands alone.

/** Places on a square grid of 100 by 80 pixels. */
export function places(count) {
  const columns = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, n) => ({
    id: `object-${n}`,
    kind: ["rect", "ellipse", "arrow", "text"][n % 4],
    x: (n % columns) * 100,
    y: Math.floor(n / columns) * 80,
    text: `Item ${n}`,
  }));
}

/** A place as one of Inkgate's objects. */
export function inkgateObject({ id, kind, x, y, text }) {
  if (kind === "text") return { id, type: kind, geometry: { x, y: y + 36, text, fontSize: 16 } };
  if (kind === "arrow")
    return { id, type: "connector", geometry: { from: { x, y }, to: { x: x + 80, y: y + 60 } } };
  return { id, type: kind, geometry: { x, y, width: 80, height: 60 }, style: { fill: "#a5d8ff" } };
}

/** A place as the skeleton of one of Excalidraw's elements, with clean lines and a local font. */
export function excalidrawSkeleton({ id, kind, x, y, text }) {
  if (kind === "text") return { id, type: kind, x, y: y + 20, text, fontSize: 16, fontFamily: 2 };
  const type = kind === "rect" ? "rectangle" : kind;
  return {
    id,
    type,
    x,
    y,
    width: 80,
    height: 60,
    roughness: 0,
    fillStyle: "solid",
    backgroundColor: "#a5d8ff",
  };
}

/** That scene as Inkgate's objects. */
export const shapes = (count) => places(count).map(inkgateObject);

/** Pen strokes of 500 points each, with pressure. */
export function strokes(count) {
  return places(count).map(({ id, x, y }, n) => {
    const steps = Array.from({ length: 500 }, (_, step) => step / 12);
    const round = (value) => Math.round(value * 10) / 10;
    const commands = steps.map((turn) => [
      turn ? "L" : "M",
      round(x + 4 * turn + 30 * Math.cos(turn + n)),
      round(y + 30 * Math.sin(1.3 * turn)),
    ]);
    return {
      id,
      type: "path",
      geometry: { commands, pressure: steps.map((turn) => round(0.5 + Math.sin(turn) / 3)) },
    };
  });
}

/** Labelled boxes, each joined to the one before it by a bound elbow connector. */
export function network(count) {
  return places(count / 2).flatMap(({ id, x, y, text }, n) => [
    { id, type: "rect", geometry: { x: 2 * x, y: 2 * y + (n % 3) * 20, width: 110, height: 50, text } },
    ...(n
      ? [
          {
            id: `link-${n}`,
            type: "connector",
            geometry: { from: { id: `object-${n - 1}` }, to: { id }, route: "elbow" },
          },
        ]
      : []),
  ]);
}

/** Boxes of 40 ideographs each, out of 3,000 different ones. */
export function ideographs(count) {
  return places(count).map(({ id, x, y }, n) => {
    const text = String.fromCodePoint(
      ...Array.from({ length: 40 }, (_, at) => 0x4e00 + ((n * 131 + at * 17) % 3000)),
    );
    return { id, type: "rect", geometry: { x: 2 * x, y: 2 * y, width: 180, height: 130, text } };
  });
}
