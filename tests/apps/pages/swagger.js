import "swagger-ui-dist/swagger-ui.css";
import SwaggerUI from "swagger-ui-dist/swagger-ui-bundle.js";
import { start } from "./records.js";

const THINGS = `pet pets store order orders user users invoice account session token report team teams`.split(
  " ",
);

function specOf({ title, intro, figures, rows }) {
  const operation = ({ id, name, status, comments }) => [
    `/records/${THINGS[((id - 500) / 7) % THINGS.length]}${id < 598 ? "" : "/archive"}`,
    { [id % 2 ? "get" : "post"]: { summary: `${name} (${status}, ${comments})`, responses: {} } },
  ];
  const info = { title, description: intro, version: `1.${figures[0][1]}.0` };
  return { openapi: "3.0.0", info, paths: Object.fromEntries(rows.map(operation)) };
}

function mount(domNode, model) {
  const ui = SwaggerUI({ domNode, spec: specOf(model), validatorUrl: null, deepLinking: true });
  return (model) => void ui.specActions.updateSpec(JSON.stringify(specOf(model)));
}

start({ mount, row: ".operation-tag-content > *" });
