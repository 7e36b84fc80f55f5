// Makes a tool of each `<form toolname>` for the stand-in, as Chromium does for its own WebMCP.
// Only a page that has such a form loads this.
(() => {
  const channel = window[Symbol.for("inkgate")];
  const { standIn } = channel;
  if (!standIn || channel.loaded.has("forms")) return;
  channel.loaded.add("forms");

  /**
   * @typedef {HTMLInputElement & {options?: HTMLOptionsCollection}} Control Any field of a form.
   * @typedef {{schema: Record<string, unknown>, controls: Control[], options?: string[]}} Parameter
   */

  const { context, errorNames, navigated } = standIn;
  const NOT_PARAMETERS = /^(button|fieldset|file|image|output|reset|submit)$/;
  /** @type {Record<string, string>} */
  const EXAMPLES = {
    color: "#336699",
    "datetime-local": "2030-01-31T13:45",
    month: "2030-01",
    time: "13:45",
    week: "2030-W05",
  };
  // A handler that calls `submit()` itself starts its navigation a moment later.
  const NAVIGATION_PATIENCE_MS = 100;

  /** @type {Map<HTMLFormElement, {definition: string, registration: AbortController}>} */
  const registered = new Map();
  /** @type {Map<HTMLFormElement, (reason: string) => void>} The calls that wait for a submission. */
  const waiting = new Map();
  /** @type {WeakMap<Event, (response: unknown) => void>} The submissions that answer a call. */
  const responders = new WeakMap();

  /** @type {(message: string, name?: "AbortError" | "DataError" | "OperationError") => DOMException} */
  function failure(message, name = "OperationError") {
    const error = new DOMException(message, name);
    errorNames.set(error, name);
    return error;
  }

  /**
   * A field named "elements" or "requestSubmit" hides the form's own member of that name.
   * @type {(form: HTMLFormElement) => Control[]}
   */
  const controlsOf = (form) =>
    /** @type {any} */ ([...Reflect.get(HTMLFormElement.prototype, "elements", form)]);

  /** @param {Control} control */
  function labelOf(control) {
    const words = [...(control.labels ?? [])].map((label) => {
      const outside = [...label.childNodes].filter((node) => !node.contains(control));
      return outside
        .map((node) => node.textContent)
        .join("")
        .trim();
    });
    return words.join("; ") || undefined;
  }

  /** @param {Control} control */
  function numberSchema({ type, min, max, step }) {
    const [least, most] = type === "range" ? [min || "0", max || "100"] : [min, max];
    const size = Number(step || 1);
    return {
      type: "number",
      minimum: least ? Number(least) : undefined,
      maximum: most ? Number(most) : undefined,
      multipleOf: Number.isInteger(Number(least) / size) ? size : undefined,
    };
  }

  /** @type {(controls: Control[]) => Parameter} */
  function parameterOf(controls) {
    const [first] = controls;
    const { type } = first;
    const group = controls.length > 1;
    const described = (group ? first.closest("fieldset") : first)?.getAttribute("toolparamdescription");
    const description =
      described || (group ? undefined : (labelOf(first) ?? first.ariaDescription)) || undefined;
    /** @type {(schema: object, options?: string[]) => Parameter} */
    const parameter = (schema, options) => ({ schema: { description, ...schema }, controls, options });
    /** @param {string} note */
    const noting = (note) => (description ? `${description} (${note})` : note);

    if (type === "number" || type === "range") return parameter(numberSchema(first));
    if (type === "checkbox" && !group) return parameter({ type: "boolean" });
    if (type === "date") {
      const note = "Dates MUST be provided in 'YYYY-MM-DD' format.";
      return parameter({ type: "string", format: "date", description: noting(note) });
    }
    if (type in EXAMPLES) return parameter({ type: "string", description: noting(`Like ${EXAMPLES[type]}`) });
    if (!/^(checkbox|radio|select)/.test(type))
      return parameter({ type: "string", pattern: first.pattern || undefined });

    const anyOf = first.options
      ? [...first.options].map(({ value, textContent }) => ({
          type: "string",
          const: value,
          title: textContent,
        }))
      : controls.map((control) => ({ type: "string", const: control.value, title: labelOf(control) }));
    const one = { type: "string", anyOf, enum: anyOf.map((option) => option.const) };
    const several = type === "checkbox" || type === "select-multiple";
    return parameter(several ? { type: "array", items: one, uniqueItems: true } : one, one.enum);
  }

  /** @param {HTMLFormElement} form */
  function parametersOf(form) {
    const fields = controlsOf(form).filter((control) => {
      const secret = control.type === "hidden" && !control.hasAttribute("toolparamdescription");
      const fixed = control.readOnly || control.matches(":disabled");
      return control.name && !secret && !fixed && !NOT_PARAMETERS.test(control.type);
    });
    const groups = [...Map.groupBy(fields, (control) => control.name)];
    return new Map(groups.map(([name, controls]) => [name, parameterOf(controls)]));
  }

  /** @type {(form: HTMLFormElement) => ToolDescription} */
  function definitionOf(form) {
    const parameters = [...parametersOf(form)];
    const required = parameters.filter(([, { controls }]) => controls.some((control) => control.required));
    return {
      name: form.getAttribute("toolname") ?? "",
      title: form.getAttribute("tooltitle") ?? "",
      description: form.getAttribute("tooldescription") ?? "",
      inputSchema: {
        type: "object",
        properties: Object.fromEntries(parameters.map(([name, { schema }]) => [name, schema])),
        required: required.map(([name]) => name),
      },
    };
  }

  /** @type {(parameter: Parameter, value: unknown) => boolean} */
  function accepts({ schema, options, controls: [{ type }] }, value) {
    if (Array.isArray(value) !== (schema.type === "array")) return false;
    if (options) return [value].flat().every((each) => options.includes(String(each)));
    if (schema.type === "boolean") return /^(true|false|0|1)$/i.test(String(value));
    // A field drops what it cannot hold, such as a date in another format.
    const trial = Object.assign(document.createElement("input"), { type, value });
    return typeof value !== "object" && (value === "" || trial.value !== "");
  }

  /** @type {(control: Control, parameter: Parameter, value: unknown) => void} */
  function fill(control, { schema }, value) {
    const chosen = [value].flat().map(String);
    // React watches the element's own property, and would take the change for one that it made.
    const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
      Reflect.set(Object.getPrototypeOf(control), name, value, control);
    if (control.options) {
      for (const option of control.options) option.selected = chosen.includes(option.value);
    } else if (/^(checkbox|radio)$/.test(control.type)) {
      const checked = schema.type === "boolean" ? /true|1/i.test(chosen[0]) : chosen.includes(control.value);
      // React hears of these two by their clicks alone.
      if (control.checked !== checked && (checked || control.type === "checkbox")) control.click();
      return;
    } else {
      set("value", chosen[0]);
    }
    for (const type of ["input", "change"])
      control.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }

  /** @type {(form: HTMLFormElement, input: object, signal: AbortSignal) => Promise<unknown>} */
  function execute(form, input, signal) {
    const parameters = parametersOf(form);
    const values = Object.entries(input).map(([name, value]) => {
      const parameter = parameters.get(name);
      if (!parameter) throw failure(`The form has no parameter "${name}"`, "DataError");
      if (!accepts(parameter, value))
        throw failure(`Invalid value ${JSON.stringify(value)} for "${name}"`, "DataError");
      return { parameter, value };
    });
    const submitter = controlsOf(form).find(
      (control) => control.matches(":enabled") && control.type === "submit",
    );
    const automatic = form.hasAttribute("toolautosubmit");
    if (!automatic && !submitter) throw failure("The form has no submit button for the person to press");
    for (const { parameter, value } of values) {
      for (const control of parameter.controls) fill(control, parameter, value);
    }
    const unchecked = !automatic || form.noValidate || submitter?.formNoValidate;
    const invalid = unchecked
      ? []
      : controlsOf(form).filter((control) => control.matches(":invalid:not(fieldset)"));
    if (invalid.length) {
      const faults = invalid.map(({ name, validationMessage }) => `${name}: ${validationMessage}`);
      throw failure(`Form validation failed: ${faults.join(" ")}`);
    }
    const outcome = submission(form, signal);
    if (automatic) HTMLFormElement.prototype.requestSubmit.call(form, submitter);
    else submitter?.focus();
    return outcome;
  }

  /**
   * Resolves to what the page answers the form's next submission with.
   * @type {(form: HTMLFormElement, signal: AbortSignal) => Promise<unknown>}
   */
  function submission(form, signal) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const over = new AbortController();
    const listening = { capture: true, signal: AbortSignal.any([signal, over.signal]) };
    const cancel = (/** @type {string} */ reason) => reject(failure(reason, "AbortError"));
    waiting.get(form)?.("Another call took over the form");
    waiting.set(form, cancel);

    /** @param {SubmitEvent} event */
    function submitted(event) {
      if (event.target !== form) return;
      responders.set(event, resolve);
      navigation.addEventListener("navigate", () => resolve(navigated), listening);
      const unanswered = "The page stopped the form's submission, and gave no answer with respondWith()";
      const conclude = () => (event.defaultPrevented ? reject(failure(unanswered)) : resolve(navigated));
      setTimeout(conclude, NAVIGATION_PATIENCE_MS);
    }
    addEventListener("submit", submitted, listening);
    addEventListener("reset", ({ target }) => target === form && cancel("The form was reset"), listening);
    signal.addEventListener("abort", () => cancel("The call was cancelled"));
    return promise.finally(() => {
      over.abort();
      if (waiting.get(form) === cancel) waiting.delete(form);
    });
  }

  function synchronize() {
    /** @type {NodeListOf<HTMLFormElement>} */
    const forms = document.querySelectorAll("form[toolname][tooldescription]");
    const current = new Map([...forms].map((form) => [form, JSON.stringify(definitionOf(form))]));
    for (const [form, { definition, registration }] of registered) {
      if (current.get(form) === definition) continue;
      registration.abort();
      registered.delete(form);
      if (!current.has(form)) waiting.get(form)?.("The form was removed");
    }
    for (const [form, definition] of current) {
      if (registered.has(form)) continue;
      const registration = new AbortController();
      registered.set(form, { definition, registration });
      /** @type {Tool} */
      const tool = {
        ...JSON.parse(definition),
        execute: (input, { signal }) => execute(form, input, signal),
      };
      // Like Chromium, this passes over a form whose name is taken or not allowed.
      context.registerTool(tool, { signal: registration.signal }).catch(() => {});
    }
  }

  Object.defineProperties(SubmitEvent.prototype, {
    agentInvoked: {
      configurable: true,
      get() {
        return responders.has(this);
      },
    },
    respondWith: {
      configurable: true,
      writable: true,
      /** @this {SubmitEvent} @param {unknown} response */
      value(response) {
        const respond = this.defaultPrevented && responders.get(this);
        if (!respond)
          throw new DOMException("Only an agent's prevented submit takes a response", "InvalidStateError");
        respond(response);
      },
    },
  });

  // Most changes to a page touch no form, so a burst of them is looked at once.
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let due;
  const changed = new MutationObserver(() => {
    due ??= setTimeout(() => {
      due = undefined;
      synchronize();
    }, 50);
  });
  changed.observe(document, { attributes: true, characterData: true, childList: true, subtree: true });
  synchronize();
})();
