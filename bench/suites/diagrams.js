// draw_diagram from an MCP client, until the diagram is stored.
import assert from "node:assert/strict";
import { Session } from "../../tests/support/session.js";
import { time } from "../support/measure.js";
import { architecture } from "../support/texts.js";

const SIZES = [
  { nodes: 20, limit: 50, runs: 9 },
  { nodes: 200, limit: 1000, runs: 5 },
  { nodes: 2000, runs: 3 },
];

export default async function (report) {
  const session = await Session.launch("chromium");
  try {
    const client = await session.mcp({ name: "Bench" });
    await session.request(client, { permissions: ["create"], open: "freeform" });
    for (const { nodes, limit, runs } of SIZES) {
      const mermaid = architecture(nodes);
      const ours = async () => {
        let reply;
        const elapsed = await time(async () => (reply = await client.call("draw_diagram", { mermaid })));
        const drawn = Object.keys(reply.nodes).length + (reply.omitted?.nodes ?? 0);
        assert.deepEqual([drawn, reply.warnings], [nodes + nodes / 10, []]);
        assert.ok((await client.call("canvas_undo", { operationId: reply.operationId })).ok);
        return elapsed;
      };
      await report.measure({
        work: `A diagram of ${nodes.toLocaleString("en")} nodes (MCP call, stored)`,
        ours,
        limit,
        runs,
      });
    }
  } finally {
    await session.close();
  }
}
