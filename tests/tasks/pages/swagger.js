// Swagger UI, for an API that the test's site serves.
import SwaggerUI from "swagger-ui-dist/swagger-ui-bundle.js";
import "swagger-ui-dist/swagger-ui.css";

const parameters = [{ name: "name", in: "query", schema: { type: "string" } }];
SwaggerUI({
  domNode: document.querySelector("main"),
  validatorUrl: null,
  requestInterceptor: (request) => ((window.saved = request.url.replace(origin, "")), request),
  spec: {
    openapi: "3.0.0",
    info: { title: "Pets", version: "1" },
    paths: {
      "/pet.json": { get: { summary: "Find a pet", parameters, responses: { 200: { description: "OK" } } } },
    },
  },
});
