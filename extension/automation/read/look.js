// One look at the page through a grant: its words, and its controls with their names, states and values.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  const { ELEMENT_NODE, TEXT_NODE } = Node;

  const LONGEST = { name: 160, unseenName: 80, value: 300, address: 300 };
  const LEAST_PICTURE = 10;
  const MOST_NODES = 200;
  /** In pixels: how far a hidden field may be from what is drawn for it. */
  const NEAR = 24;
  const MOST_OPTIONS = 1000;
  const NATIVE = new Set(["button", "summary", "input", "select", "textarea"]);
  /** What is in these is a value, and not the page's text. */
  const VALUED = new Set(["textbox", "searchbox", "combobox", "spinbutton", "slider"]);
  /** Their children are not what they show. */
  const OPAQUE = new Set(["input", "select", "textarea", "video", "audio", "canvas", "object", "embed"]);
  const BUTTONS = ["button", "submit", "reset"];
  /** Pages hide these, and draw something else in their place. */
  const RESTYLED = `input:is([type=checkbox], [type=radio], [type=range], [type=file]), select,
    :is(input, textarea):is([role=combobox], [role=textbox])`;
  /** How the cells of a spreadsheet or a data grid say that they are more than text. */
  const CELL = "[role=gridcell], td:is([data-x], [data-col], [data-col-index], [tabindex])";
  /** In pixels: a code editor's own field is smaller than this, and its box is larger. */
  const CARET = { width: 24, height: 8 };
  /** What classes say of controls that have no ARIA. */
  const CLASSES = {
    item: /(?:^|[\s_-])(?:item|option|event)(?:\s|$)/,
    switch: /(?:^|[\s_-])(?:toggle|switch)(?:\s|$)/,
    on: /(?:^|\s|is-|--)(?:on|active|checked|selected)(?:\s|$)|-(?:selected|checked)(?:\s|$)/,
    unread: /(?:^|[\s_-])unread(?:\s|$)/,
    trend: /(?:^|\s|trend-)(up|down)(?:\s|$)/,
  };
  /** Icons that say something which the words beside them do not. */
  const SIGN =
    /^(?:(?:arrow|caret|trending)-(?:up|down)|check|x|xmark|times|lock)$|warning|exclamation|alert/;
  const LEAST_DRAWING = 100;
  const ICON =
    /(?:^|[\s#])(?:fa|bi|mdi|icon|lucide|anticon|octicon|glyphicon|ti|pi|ri)-(?!solid|regular|fw|lg|sm|xs|\dx)([a-z-]{2,24})(?:\s|$)|^([A-Za-z]{2,24})Icon$/;

  /** Words in a class that say what a control without words does. None of them is a state. */
  const PURPOSE =
    /(?:^|[\s_-])(prev|previous|next|first|last|close|clear|remove|delete|edit|add|copy|search|filter|sort|menu|more|settings|refresh|download|upload)(?=[\s_-]|$)/g;
  /** What a checkbox's label tells a screen reader besides its name: a key to press, and its state. */
  const SPOKEN = /^press \w+ to (?:toggle )?| \((?:checked|unchecked|indeterminate)\)$/gi;
  const HEADER = "th, [role=columnheader]";
  const PRESSED = new Set(["button", "clickable", "link"]);
  /** How many elements in a control or a column's header are looked at for its purpose. */
  const MOST_PARTS = 20;

  /** @type {(text: string, most: number) => string} */
  function tidy(text, most) {
    if (!text) return "";
    const line = surface.legible(text.slice(0, 8 * most).replace(/\s+/g, " ")).trim();
    return line.length > most ? `${line.slice(0, most).toWellFormed()}…` : line;
  }
  automation.tidy = tidy;

  /** @type {(element: Element, name: string) => string} */
  const attribute = (element, name) => tidy(element.getAttribute(name) ?? "", LONGEST.unseenName);

  /** @param {Element} element */
  const classesOf = (element) => element.getAttribute("class") ?? "";
  /** @param {Element} element */
  const isOnByClass = (element) => CLASSES.on.test(classesOf(element));

  /** @param {Element} track How far from its left edge the middle of its knob is, or NaN if it has none. */
  function knobOf(track) {
    const own = track.getBoundingClientRect();
    const child = track.firstElementChild?.getBoundingClientRect();
    if (child?.width && child.width < 0.75 * own.width) return child.left + child.width / 2 - own.left;
    const drawn = ["::after", "::before"].map((it) => getComputedStyle(track, it));
    const knob = drawn.find((it) => it.content !== "none" && parseFloat(it.width) < 0.75 * own.width);
    if (!knob || knob.translate.includes("%")) return NaN;
    const shifts = [knob.left, knob.marginLeft, knob.translate].map((it) => parseFloat(it) || 0);
    return shifts.reduce((sum, it) => sum + it, new DOMMatrix(knob.transform).e + parseFloat(knob.width) / 2);
  }

  automation.isSwitchedOn = (track) => {
    const knob = knobOf(track);
    if (Number.isNaN(knob)) return isOnByClass(track);
    return knob > track.getBoundingClientRect().width / 2 !== (getComputedStyle(track).direction === "rtl");
  };

  /** @param {Sight} sight */
  const cursorOf = (sight) => (sight.cursor ??= sight.style.cursor);

  /** @param {Element} element The icon that an icon set's class names. */
  function iconOf(element) {
    for (const name of ["class", "data-testid", "href"]) {
      const value = element.getAttribute(name);
      const match = value && ICON.exec(value);
      if (match) return (match[1] ?? match[2]).toLowerCase();
    }
    return "";
  }

  /** @param {Element} element The words that a style sheet writes in it. */
  function generatedWordsOf(element) {
    const texts = ["::before", "::after"].map((pseudo) => {
      const style = getComputedStyle(element, pseudo);
      const [, text, name] = /^(?:"([^"]*)"|attr\((data-[\w-]+)\))$/.exec(style.content) ?? [];
      const words = name ? element.getAttribute(name) : text;
      return words && style.display !== "none" && style.visibility === "visible" ? words : "";
    });
    const words = tidy(texts.join(" "), LONGEST.unseenName);
    // An icon font may draw a single letter.
    return /\p{L}{2}/u.test(words) ? words : "";
  }

  /** @param {Element} element Whether it only shows the choice of the list that it is in. */
  const isChoiceShown = (element) =>
    element.matches("[role=combobox] > [role=textbox][aria-readonly=true]") && !automation.isSecret(element);

  // A form's `children` may be a field of that name.
  automation.elementsIn = (parent, most = Infinity) => {
    const elements = [];
    for (let at = parent.firstElementChild; at && elements.length < most; at = at.nextElementSibling)
      elements.push(at);
    return elements;
  };

  automation.childrenOf = (element) => {
    const { localName } = element;
    if (OPAQUE.has(localName)) return [];
    if (localName === "slot") {
      const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.();
      if (assigned?.length) return assigned;
    }
    const root = surface.rootIn(element);
    if (root) automation.watchSecrets(root);
    if (localName === "iframe") return root?.firstElementChild ? [root.firstElementChild] : [];
    const nodes = [];
    for (let node = (root ?? element).firstChild; node; node = node.nextSibling) nodes.push(node);
    return nodes;
  };

  /** @param {Element} element Its role as a control by its markup, or "". */
  function declaredRoleOf(element) {
    const { localName } = element;
    if (!element.hasAttribute("role") && localName === "a") return element.hasAttribute("href") ? "link" : "";
    const mayEdit = localName === "body" || element.hasAttribute("contenteditable");
    if (mayEdit && /** @type {HTMLElement} */ (element).isContentEditable) return "textbox";
    const isNative = NATIVE.has(localName);
    if (!isNative && !element.hasAttribute("role")) return "";
    if (localName === "button" && !element.hasAttribute("role")) return "button";
    if (!isNative && isChoiceShown(element)) return "";
    if (!surface.isControl(element)) {
      if (localName === "input" || localName === "textarea") return "textbox";
      return isNative ? "button" : element.matches("a[href]") ? "link" : "";
    }
    return surface.roleOf(element);
  }

  automation.holdsValue = (element) =>
    element.localName === "select" || element.localName === "textarea" || VALUED.has(declaredRoleOf(element));

  automation.editorAround = (element) => {
    if (!element.matches("textarea[autocorrect=off]") && !Reflect.get(element, "editContext")) return;
    const isLarge = (/** @type {Element} */ it) =>
      it.clientWidth > CARET.width && it.clientHeight > CARET.height;
    const holder = element.parentElement;
    if (!holder) return;
    const isClipped = !isLarge(holder) && getComputedStyle(holder).overflowY !== "visible";
    // An element with an edit context draws nothing itself.
    if (isLarge(element) && !isClipped && (element.localName === "textarea" || element.firstChild)) return;
    const frame = [holder, holder.parentElement].find((it) => it && isLarge(it));
    return frame && !frame.matches("body, form") ? frame : undefined;
  };

  automation.look = (scope) => {
    const sights = automation.sights(scope);
    const { sightIn, sightOf, hasBox, textOf } = sights;

    /** Asking each field for its labels would search the page each time. */
    const labelsIn = surface.remembering((/** @type {ParentNode} */ root) =>
      Map.groupBy(root.querySelectorAll("label"), (label) => label.control),
    );
    /** @param {Element} element */
    const labelsOf = (element) =>
      labelsIn(/** @type {ParentNode} */ (element.getRootNode())).get(/** @type {any} */ (element)) ?? [];

    /** @param {Element} element */
    const isSecret = (element) =>
      automation.isSecret(element, element.localName === "button" ? [] : labelsOf(element));

    /** @type {Look["isWithheld"]} */
    const isWithheld = (element) => automation.holdsValue(element) && (!scope.mayAct || isSecret(element));

    /** @type {(sight: Sight | null) => boolean} */
    const isInWithheld = surface.remembering(
      (sight) => !!sight?.parent && (isWithheld(sight.parent.element) || isInWithheld(sight.parent)),
    );

    /** @type {Look["reach"]} */
    function reach(element) {
      const sight = scope.contains(element) ? sightOf(element) : null;
      return isInWithheld(sight) ? null : sight;
    }

    /** @type {Look["isRestyled"]} */
    function isRestyled(element) {
      if (!NATIVE.has(element.localName) && !element.hasAttribute("role")) return false;
      const editor = automation.editorAround(element);
      const frame = editor && reach(editor);
      if (frame) return hasBox(frame) && element.checkVisibility({ visibilityProperty: true });
      if (!element.matches(RESTYLED)) return false;
      if (
        labelsOf(element)
          .map(reach)
          .some((label) => label && hasBox(label))
      )
        return true;
      const around = surface.parentOf(element);
      const sight = around && sightOf(around);
      if (!sight || !hasBox(sight) || isInWithheld(sight) || isWithheld(sight.element)) return false;
      if (element.matches("[type=file]")) return true;
      // A hidden `select` beside a list of the page's own making would be a second control for one choice.
      // A grid or a list takes its checkboxes out of the tab order, so there that is no sign of a copy.
      const isOnlyBox = element.matches("[type=checkbox], [type=radio]") && !around.closest("[aria-checked]");
      const isCopy =
        element.ariaHidden === "true" || (element.getAttribute("tabindex") === "-1" && !isOnlyBox);
      if (isCopy || !element.checkVisibility({ visibilityProperty: true })) return false;
      const [own, outer] = [element, sight.element].map((it) => it.getBoundingClientRect());
      const across = Math.max(outer.left - own.right, own.left - outer.right);
      const isInPlace = Math.max(across, outer.top - own.bottom, own.top - outer.bottom) < NEAR;
      // A list's options are told, so it must take clicks where its look is.
      return isInPlace && (element.localName !== "select" || own.width * own.height > NEAR * NEAR);
    }

    /** @type {Look["isShown"]} */
    function isShown(element) {
      const sight = reach(element);
      if (sight && (hasBox(sight) || wordsOf(sight).text)) return true;
      return scope.contains(element) && isRestyled(element);
    }

    /** @type {Look["wordsOf"]} */
    const wordsOf = surface.remembering((/** @type {Sight} */ top) => {
      const words = { text: "", picture: "", icon: "", isPlain: true, hasControl: false };
      let left = MOST_NODES;
      /** @param {Sight} sight */
      function read(sight) {
        const { element } = sight;
        if (element.localName === "iframe") return void (words.isPlain = false);
        if (!words.icon && !/\p{L}/u.test(words.text)) words.icon = iconOf(element);
        for (const node of automation.childrenOf(element)) {
          if (words.text.length > LONGEST.value || left < 0) return void (words.isPlain = false);
          const { nodeType } = node;
          if (nodeType === TEXT_NODE) {
            const text = /** @type {Text} */ (node);
            words.text += textOf(text, sight, 0, Math.min(text.length, 2000)).replace(/\s+/g, " ");
          }
          const child = /** @type {Element} */ (node);
          if (nodeType !== ELEMENT_NODE || scope.excludes(child)) continue;
          const inner = sightIn(child, sight);
          const isControl = inner ? declaredRoleOf(child) || isItem(inner) : isRestyled(child);
          if (isControl) words.hasControl = true;
          if (!inner || (isControl && automation.holdsValue(child))) continue;
          left--;
          if (/^(h\d|tr|pre)$/.test(child.localName)) words.isPlain = false;
          words.picture ||= pictureOf(inner);
          const gap = /^(inline|contents)$/.test(inner.display) && child.localName !== "br" ? "" : " ";
          words.text += gap;
          read(inner);
          words.text += gap;
        }
      }
      read(top);
      words.text = tidy(words.text, LONGEST.value);
      words.isPlain &&= !words.hasControl && words.text.length <= LONGEST.name;
      return words;
    });

    /** @type {Look["pictureOf"]} */
    function pictureOf(sight) {
      const { element } = sight;
      if (!/^(img|svg|canvas|video)$/.test(element.localName) && element.getAttribute("role") !== "img")
        return "";
      const title = element.localName === "svg" && element.querySelector(":scope > title")?.textContent;
      const words = element.getAttribute("alt") || element.ariaLabel || title || "";
      return /[\p{L}\p{N}\p{So}]/u.test(words) && hasBox(sight, LEAST_PICTURE)
        ? tidy(words, LONGEST.name)
        : "";
    }

    /** @param {Element} element The words of its labels, as far as they are inside and can be seen. */
    function labelledName(element) {
      const root = /** @type {Document} */ (element.getRootNode());
      const ids = element.getAttribute("aria-labelledby")?.split(/\s+/, 8) ?? [];
      /** @param {Element} label */
      const isValue = (label) =>
        automation.holdsValue(label) || (element.contains(label) && automation.holdsValue(element));
      /** @param {(Element | null)[]} labels */
      const join = (labels) =>
        labels
          .map((label) => (label && label !== element && !isValue(label) ? reach(label) : null))
          .map((sight) => (sight ? wordsOf(sight).text : ""))
          .join(" ")
          .trim();
      const mayHaveLabel = NATIVE.has(element.localName);
      return join(ids.map((id) => root.getElementById(id))) || (mayHaveLabel ? join(labelsOf(element)) : "");
    }

    /** @type {Look["givenName"]} */
    const givenName = (element) =>
      tidy(labelledName(element), LONGEST.name) ||
      attribute(element, "aria-label") ||
      attribute(element, "title");

    /** @type {Look["nameOf"]} What can be seen comes before what only the markup says. */
    const nameOf = surface.remembering((/** @type {Element} */ element) => {
      const { localName, type, value } = /** @type {HTMLInputElement} */ (element);
      const sight = sightOf(element);
      if (localName === "input" && BUTTONS.includes(type))
        return (sight && sights.isReadable(sight) && tidy(value, LONGEST.name)) || givenName(element) || type;
      if (localName === "input" && type === "checkbox") return givenName(element).replace(SPOKEN, "");
      if (
        OPAQUE.has(localName) ||
        automation.holdsValue(element) ||
        element.getAttribute("role") === "listbox"
      ) {
        const fallbacks = ["placeholder", "aria-placeholder", "alt"];
        return givenName(element) || (fallbacks.map((name) => attribute(element, name)).find(Boolean) ?? "");
      }
      if (!sight || isInWithheld(sight)) return "";
      const { text, picture, icon } = wordsOf(sight);
      if (/\p{L}/u.test(text)) return tidy(text, LONGEST.name);
      const generated = () => (text || element.matches(CELL) ? "" : generatedWordsOf(element));
      const given =
        givenName(element) || picture || pictureOf(sight) || generated() || (icon && `${icon} icon`);
      return /\d/.test(text) && !given.includes(text) ? `${given} ${text}`.trim() : given || text;
    });

    /** @param {Element} element Whether it looks like a switch, and not like a button that toggles a menu. */
    function isTrack(element) {
      const { width, height } = element.getBoundingClientRect();
      const isEmpty = !element.textContent.trim() && !element.querySelector("input, svg, img, i");
      return isEmpty && width > 1.5 * height && width < 3 * height;
    }

    /** @type {Look["isItem"]} */
    function isItem(sight) {
      if (!sight || !CLASSES.item.test(classesOf(sight.element)) || cursorOf(sight) !== "pointer")
        return false;
      for (let at = sight.parent; at && cursorOf(at) === "pointer"; at = at.parent)
        if (at.element.localName === "label" || declaredRoleOf(at.element)) return false;
      return true;
    }

    /** @type {Look["signOf"]} */
    function signOf(sight) {
      const { element, parent } = sight;
      if (element.localName === "canvas") return hasBox(sight, LEAST_DRAWING) ? "drawing" : "";
      if (element.localName !== "svg" && (element.localName !== "i" || element.firstChild)) return "";
      const icon = iconOf(element);
      const around = parent && scope.contains(parent.element) ? classesOf(parent.element) : "";
      const sign = SIGN.test(icon) ? icon : CLASSES.trend.exec(around)?.[1];
      return sign && hasBox(sight) ? sign : "";
    }

    /** @param {Element} box The words beside a checkbox or a switch that has no name. */
    function wordsBeside(box) {
      const beside = [box.nextElementSibling, box.previousElementSibling];
      const sights = beside.map((it) => (it && !declaredRoleOf(it) ? reach(it) : null));
      const words = sights.map((it) => it && wordsOf(it)).find((it) => it?.text && it.isPlain);
      return words ? tidy(words.text, LONGEST.unseenName) : "";
    }

    /** @param {Element} element The first elements in it that can be seen. */
    const partsOf = (element) =>
      Iterator.from(element.querySelectorAll("*"))
        .flatMap((it) => [reach(it)].filter((sight) => sight !== null))
        .take(MOST_PARTS);

    /** @param {Element} control What the classes of a control that has no name say that it does. */
    function purposeOf(control) {
      const parts = [control, ...partsOf(control).map((sight) => sight.element)];
      const words = parts.flatMap((it) => Array.from(classesOf(it).matchAll(PURPOSE), (match) => match[1]));
      return words.length > 0 ? `${[...new Set(words)].join(" ")} icon` : "";
    }

    /** The control in a column's header that sorts by it, if the header leaves that to one. */
    const sorterIn = surface.remembering((/** @type {Element} */ header) => {
      const own = reach(header);
      const title = own && wordsOf(own).text;
      if (!title) return;
      const sorts = (/** @type {string} */ name) => name === title || /\bsort/i.test(name);
      return partsOf(header).find((it) => PRESSED.has(roleOf(it.element, it)) && sorts(nameOf(it.element)))
        ?.element;
    });

    /** @param {Element} control The order of the column that it sorts. */
    function orderOf(control) {
      const header = control.closest("[aria-sort]");
      return header && (header === control || sorterIn(header) === control) ? header.ariaSort : null;
    }

    /** @type {Look["roleOf"]} */
    function roleOf(element, sight) {
      const declared = declaredRoleOf(element);
      if (element.localName === "input") {
        const { type } = /** @type {HTMLInputElement} */ (element);
        const isPlain = declared !== "textbox" || /^(text|password|search|email|tel|url)$/.test(type);
        return type === "hidden" ? "" : isPlain ? declared : type;
      }
      if (element.localName === "select") return "select";
      if (declared || !sight || element.localName === "body") return declared;
      if ((element.localName === "td" || element.hasAttribute("role")) && element.matches(CELL))
        return "cell";
      const cursor = cursorOf(sight);
      const isOwn = cursor !== "auto" && sight.parent && cursor !== cursorOf(sight.parent);
      if (element.getAttribute("draggable") === "true" || (isOwn && /^(grab|move)$/.test(cursor)))
        return "draggable";
      const pointsAt = cursor === "pointer" && (isOwn || isItem(sight));
      if (!pointsAt && !element.hasAttribute("onclick") && !element.hasAttribute("aria-sort")) return "";
      if (element.matches(HEADER) && sorterIn(element)) return "";
      if (CLASSES.switch.test(classesOf(element)) && isTrack(element)) return "switch";
      const labelled = /** @type {HTMLLabelElement} */ (element).control;
      return labelled && scope.contains(labelled) ? "" : "clickable";
    }

    /** @type {(element: Element, role: string, mayTell: boolean) => string[]} */
    function statesOf(element, role, mayTell) {
      const isPlainLink =
        role === "link" && !element.getAttributeNames().some((it) => /^(aria-|class)/.test(it));
      if (isPlainLink && element.localName === "a") return [];
      const { checked, indeterminate, required, readOnly } = /** @type {HTMLInputElement} */ (element);
      const says = (/** @type {string} */ name) => element.getAttribute(`aria-${name}`);
      const details = element.localName === "summary" ? element.parentElement : null;
      const expanded = details ? String(details.hasAttribute("open")) : says("expanded");
      const isMixed = indeterminate || says("checked") === "mixed";
      const isNative = NATIVE.has(element.localName);
      const hasAria = says("checked") ?? says("selected") ?? says("pressed") ?? expanded ?? says("current");
      const isOn =
        mayTell && hasAria === null && (role === "switch" ? automation.isSwitchedOn : isOnByClass)(element);
      const sort = orderOf(element);
      const states = {
        checked:
          mayTell &&
          !isMixed &&
          (checked || says("checked") === "true" || (isOn && role === "switch" && !isNative)),
        mixed: mayTell && isMixed,
        selected:
          ((mayTell || role === "tab") && says("selected") === "true") ||
          (isOn && (role === "button" || role === "clickable")),
        pressed: mayTell && says("pressed") === "true",
        current: (says("current") ?? "false") !== "false" || (role === "link" && element.matches(".active")),
        expanded: expanded === "true",
        collapsed: expanded === "false" && role !== "combobox",
        ascending: sort === "ascending",
        descending: sort === "descending",
        unread: CLASSES.unread.test(classesOf(element)),
        disabled: says("disabled") === "true" || (isNative && element.matches(":disabled")),
        readonly: readOnly || says("readonly") === "true",
        required: required || says("required") === "true",
        invalid: mayTell
          ? says("invalid") === "true" || (isNative && element.matches(":user-invalid"))
          : false,
      };
      return Object.keys(states).filter((state) => states[/** @type {keyof typeof states} */ (state)]);
    }

    /** @type {(element: Element, sight: Sight | null) => string} */
    function valueOf(element, sight) {
      const field = /** @type {HTMLInputElement} */ (element);
      if (element.localName === "select") {
        const chosen = [.../** @type {HTMLSelectElement} */ (element).selectedOptions];
        return chosen.flatMap((option) => (scope.contains(option) ? option.label : [])).join(", ");
      }
      if (field.type === "file") return Array.from(field.files ?? [], (file) => file.name).join(", ");
      if (field.type === "range") return field.value;
      if (!sight || !automation.holdsValue(element) || automation.editorAround(element)) return "";
      if (NATIVE.has(element.localName) && element.localName !== "button")
        return hasBox(sight) && sights.isReadable(sight) ? field.value : "";
      return (
        wordsOf(sight).text || attribute(element, "aria-valuetext") || attribute(element, "aria-valuenow")
      );
    }

    /** @type {Look["controlOf"]} */
    function controlOf(element, role) {
      const secret = role !== "link" && isSecret(element);
      const mayTell = scope.mayAct && !secret;
      /** @type {Control} */
      const control = { role, name: nameOf(element), states: statesOf(element, role, mayTell) };
      if (role === "checkbox" || role === "radio" || role === "switch") control.name ||= wordsBeside(element);
      else if (PRESSED.has(role)) control.name ||= purposeOf(element);
      if (secret) control.states.push("secret");
      else if (!mayTell && element.ariaInvalid === "true") control.states.push("invalid");
      const value = mayTell && role !== "link" && valueOf(element, sightOf(element));
      if (value) control.value = surface.legible(value);
      const href = role === "link" && element.getAttribute("href");
      if (href && !/^\s*(#$|javascript:|data:)/i.test(href)) control.href = tidy(href, LONGEST.address);
      if (role === "select" && !secret) {
        control.options = [.../** @type {HTMLSelectElement} */ (element).options]
          .filter((it) => !it.disabled && !it.hidden && it.style.display !== "none" && scope.contains(it))
          .slice(0, MOST_OPTIONS)
          .map((option) => tidy(option.label, LONGEST.unseenName));
      }
      return control;
    }

    /** @type {Look} */
    const look = {
      ...sights,
      scope,
      reach,
      isShown,
      isRestyled,
      isSecret,
      isWithheld,
      wordsOf,
      pictureOf,
      signOf,
      isItem,
      givenName,
      nameOf,
      roleOf,
      controlOf,
      identify: (element) => identify(element),
    };
    const identify = automation.identities(look);
    return look;
  };

  automation.labelOf = (element, scope) => {
    if (!scope.contains(element)) return "element";
    const look = automation.look(scope);
    const plain = surface.roleOf(element);
    const role = look.roleOf(element, null) || (/^(?!div|span)[a-z]{2,16}$/.test(plain) ? plain : "element");
    const name = tidy(look.nameOf(element), LONGEST.unseenName);
    return name ? `${role} ${JSON.stringify(name)}` : role;
  };
})();
