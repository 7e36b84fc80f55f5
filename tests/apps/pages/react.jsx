import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

/** A `mount` for a React component that takes the model as its properties. */
export const mounting = (App) => (element, model) => {
  const root = createRoot(element);
  const show = (model) => flushSync(() => root.render(<App {...model} />));
  show(model);
  return show;
};
