// Seeded texts for the cell benchmarks. Their rows fit in `COLUMNS`.

export const COLUMNS = 120;

const WORDS = `the a of to request error cache build worker thread index value compiling finished warning
  src/main.rs 200 404 12ms ok retry connection dependency https://example.org/docs`.split(/\s+/);
const WIDE_WORDS = "認証 サービス 数据库 接続しました 요청 エラー 缓存 設定".split(" ");
const EMOJI = ["🚀", "✅", "🔥", "👍🏽", "🇯🇵", "👩‍💻", "❤️", "📦"];

/** A function that picks from a list, the same way on every run. */
function picker() {
  let state = 1;
  return (list) => list[((state = (state * 48271) % 2147483647) >> 4) % list.length];
}

function fill(length, next) {
  let text = "";
  while (text.length < length) text += next();
  return text;
}

/** A build log: about one word in three has a colour, of the 16, the 256 or in RGB. */
export function ansiLog(bytes) {
  const pick = picker();
  const codes = ["1;32", "31", "33", "2", "38;5;208", "38;5;39", "38;2;120;80;200", "1;97;44"];
  const word = () => (pick([0, 0, 1]) ? `\x1b[${pick(codes)}m${pick(WORDS)}\x1b[0m` : pick(WORDS));
  return fill(bytes, () => `${Array.from({ length: pick([4, 8, 10]) }, word).join(" ")}\r\n`);
}

/** Rows of 100 columns. Of their words, three in ten are CJK and one in ten is an emoji. */
export function mixedText(cells) {
  const pick = picker();
  const row = () => {
    let [text, columns] = ["", 0];
    while (columns < 74) {
      const kind = pick([
        WORDS,
        WORDS,
        WORDS,
        WORDS,
        WORDS,
        WORDS,
        WIDE_WORDS,
        WIDE_WORDS,
        WIDE_WORDS,
        EMOJI,
      ]);
      const word = pick(kind);
      text += `${word} `;
      columns += 1 + (kind === EMOJI ? 2 : word.length * (kind === WIDE_WORDS ? 2 : 1));
    }
    return `${text}${"-".repeat(100 - columns)}\r\n`;
  };
  return Array.from({ length: cells / 100 }, row).join("");
}

/** A manual: headings, prose, lists, tables and code. */
export function manual(bytes) {
  const pick = picker();
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(" ");
  const section = () =>
    [
      `## ${words(3)}`,
      `${words(30)} **${words(2)}** \`${words(1)}\` [${words(2)}](https://example.org) ${words(30)}`,
      `- ${words(12)}\n- [x] ${words(6)}\n  - ${words(20)}`,
      `| Name | State | Note |\n|---|:-:|---|\n${`| ${pick(WIDE_WORDS)} | ${pick(EMOJI)} | ${words(6)} |\n`.repeat(4)}`,
      `\`\`\`rust\n${`let value = cache.get("${words(1)}", 42)?; // ${words(3)}\n`.repeat(5)}\`\`\`\n\n`,
    ].join("\n\n");
  return fill(bytes, section);
}

const SERVICES = [
  "Orders",
  "Session cache",
  "认证服务",
  "Billing and invoices",
  "Search index",
  "Queue",
  "Audit log",
];

/** Mermaid for zones of ten services, with three calls to every two services and a label on every third call. */
export function architecture(count) {
  let state = count;
  const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const lines = ["flowchart TB"];
  for (let node = 0; node < count; node++) {
    if (node % 10 === 0) lines.push(`subgraph zone${node} [Zone ${node / 10 + 1}]`);
    lines.push(`n${node}[${SERVICES[below(SERVICES.length)]} ${node}]`);
    if (node % 10 === 9) lines.push("end");
  }
  for (let node = 1; node < count; node++) {
    // The first service of a zone is called from any earlier one, and the rest from near by.
    const reach = node % 10 === 0 ? node : node % 10;
    for (let call = 0; call <= node % 2; call++) {
      const label = below(3) === 0 ? `|call ${node}|` : "";
      lines.push(`n${node - 1 - below(call === 0 ? reach : Math.min(node, 15))} -->${label} n${node}`);
    }
  }
  return lines.join("\n");
}

/** Mermaid for a sequence of requests among four services, each with its answer. */
export function conversation(requests) {
  const pick = picker();
  const names = ["Browser", "Gateway", "Orders", "Queue"];
  const words = () => `${pick(WORDS)} ${pick(WORDS)}`;
  const request = (_, index) => {
    const [from, to] = [names[index % 3], names[(index % 3) + 1]];
    return `${from}->>${to}: ${words()}\n${to}-->>${from}: ${words()}`;
  };
  return ["sequenceDiagram", ...Array.from({ length: requests }, request)].join("\n");
}

/** The Mermaid of `architecture` or `conversation`, with Chinese, Japanese and Korean labels. */
export function inCjk(mermaid) {
  const pick = picker();
  return mermaid.replace(/(?<=\[)[^\]]+|(?<=: ).+/g, () => `${pick(WIDE_WORDS)} ${pick(WIDE_WORDS)}`);
}
