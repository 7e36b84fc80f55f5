// As much of each provider's streaming API as a chat with tool calls needs.

const anthropicMessage = (block, delta, stop_reason) => [
  {
    type: "message_start",
    message: {
      id: `msg_${crypto.randomUUID()}`,
      type: "message",
      role: "assistant",
      model: "scripted",
      content: [],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  },
  { type: "content_block_start", index: 0, content_block: block },
  { type: "content_block_delta", index: 0, delta },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 1 } },
  { type: "message_stop" },
];

/** @type {import("./model.js").Api} */
export const anthropic = {
  isTurn: (_, request) => request.stream && request.tools?.length > 0,
  say: (text) => anthropicMessage({ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"),
  call: (_, id, tool, input) =>
    anthropicMessage(
      { type: "tool_use", id, name: `mcp__inkgate__${tool}`, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
      "tool_use",
    ),
  result(request, id) {
    const { content } = request.messages.flatMap((it) => it.content).findLast((it) => it.tool_use_id === id);
    const blocks = typeof content === "string" ? [{ text: content }] : content;
    return {
      text: blocks.find((it) => it.text).text,
      pictures: blocks.flatMap((it) => it.source?.data ?? []),
    };
  },
};

const openAiResponse = (item) => [
  { type: "response.created", response: { id: "response" } },
  { type: "response.output_item.done", item },
  { type: "response.completed", response: { id: "response" } },
];

/** @type {import("./model.js").Api} */
export const openAi = {
  isTurn: (path) => path.endsWith("/responses"),
  say: (text) =>
    openAiResponse({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  call: (_, call_id, name, input) =>
    openAiResponse({
      type: "function_call",
      call_id,
      namespace: "mcp__inkgate",
      name,
      arguments: JSON.stringify(input),
    }),
  result(request, id) {
    const { output } = request.input.findLast((it) => it.call_id === id && "output" in it);
    const blocks = typeof output === "string" ? [{ text: output }] : output;
    return {
      text: blocks.map((it) => it.text ?? "").join(""),
      pictures: blocks.flatMap((it) => it.image_url?.split(",")[1] ?? []),
    };
  },
};

const googleResponse = (part) => [
  { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] },
];

/** @type {import("./model.js").Api} */
export const google = {
  isTurn: (path) => path.includes(":streamGenerateContent"),
  say: (text) => googleResponse({ text }),
  call: (_, id, tool, args) => googleResponse({ functionCall: { id, name: `mcp_inkgate_${tool}`, args } }),
  result(request) {
    const { parts } = request.contents.at(-1);
    const { response, parts: inner = [] } = parts.find((it) => it.functionResponse).functionResponse;
    // A failure comes inside a message that quotes the whole MCP result.
    const [failure] = JSON.parse(response.error?.match(/with response: (\[.*\])/)?.[1] ?? "[]");
    return {
      text: failure?.functionResponse.response.content[0].text ?? response.output ?? response.error,
      pictures: [...parts, ...inner].flatMap((it) => it.inlineData?.data ?? []),
    };
  },
};
