// Where things are in an exported SVG, as the browser lays it out. A point is a box with no size.

export const shrunk = ({ x, y, width, height }, by) => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});

export const holds = (outer, { x, y, width = 0, height = 0 }) =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

export const areApart = (boxes) =>
  boxes.every((box, index) => !boxes.slice(0, index).some((other) => overlap(box, other)));

/**
 * Runs in a page. Gives the picture's corner, points along each connector and the box of each line of
 * text, all in the board's units, which it works out from where the picture has the rectangle `known`.
 */
export async function measureSvg(svg, known) {
  document.body.innerHTML = svg;
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const rect = all("rect").find((rect) => rect.width.baseVal.value === known.width);
  const origin = { x: known.x - rect.x.baseVal.value, y: known.y - rect.y.baseVal.value };
  const place = ({ x, y, width, height }) => ({ x: x + origin.x, y: y + origin.y, width, height });
  const along = (line) =>
    Array.from({ length: 201 }, (_, step) =>
      place(line.getPointAtLength((line.getTotalLength() * step) / 200)),
    );
  return {
    origin: place(document.querySelector("svg").viewBox.baseVal),
    lines: all('path[fill="none"]').map(along),
    texts: all("text").map((text) => ({ ...place(text.getBBox()), words: text.textContent })),
  };
}
