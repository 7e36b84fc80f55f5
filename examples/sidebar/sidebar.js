// The sidebar's three steps: ask for access, list the tools, call one.
import { Inkgate } from "./inkgate.js";

const inkgate = new Inkgate();
const [askForm, callForm] = document.forms;
const toolList = /** @type {HTMLSelectElement} */ (callForm.elements.namedItem("tool"));
const about = /** @type {HTMLElement} */ (document.querySelector("#about"));
const output = /** @type {HTMLElement} */ (document.querySelector("output"));

/** @type {{name: string, description: string, inputSchema: object}[]} */
let tools = [];

// What a page says of its tools, and what they return, is shown as text and never as markup.

async function listTools() {
  ({ tools } = await inkgate.request("tools/list"));
  const chosen = toolList.value;
  toolList.replaceChildren(...tools.map(({ name }) => new Option(name, name, false, name === chosen)));
  describeTool();
}

function describeTool() {
  const tool = tools[toolList.selectedIndex];
  about.textContent = tool ? `${tool.description}\n\n${JSON.stringify(tool.inputSchema, null, 2)}` : "";
}

/**
 * @param {string} name
 * @param {object} input
 */
async function callTool(name, input) {
  output.textContent = "Waiting…";
  const { content } = await inkgate.request("tools/call", { name, arguments: input });
  output.replaceChildren(...content.map(show));
}

/** @param {{type: string, text?: string, mimeType?: string, data?: string}} block */
function show({ type, text, mimeType, data }) {
  if (type !== "image") return text ?? `(${type})`;
  return Object.assign(new Image(), { src: `data:${mimeType};base64,${data}`, alt: "The tool's picture" });
}

/** @param {Error} error */
function showError(error) {
  output.textContent = error.message;
}

/**
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<void>} action
 */
function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(new FormData(form)).catch(showError);
  });
}

onSubmit(askForm, async (fields) => {
  const request = { permissions: fields.getAll("permission"), reason: "To try tools from the sidebar" };
  await callTool("request_access", request);
  await listTools();
});
onSubmit(callForm, async (fields) => callTool(toolList.value, JSON.parse(`${fields.get("input")}` || "{}")));
toolList.addEventListener("change", describeTool);
inkgate.addEventListener("notifications/tools/list_changed", () => listTools().catch(showError));
listTools().catch(showError);
