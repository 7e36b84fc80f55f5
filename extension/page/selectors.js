// Selectors: the one that tells an element from all others, and the elements that one matches.
(() => {
  const surface = globalThis.inkgateSurface;

  /** Steps into a shadow root or a frame. */
  const INTO = " >>> ";
  const NAMES = ["data-testid", "data-test", "data-cy", "id", "name"];
  /** Frameworks make up names with these in them, and other ones on the next load. */
  const MADE_UP = /\d|[^\w-]|^_|^(css|sc|jsx|radix)-/;
  /** Classes that come and go. */
  const STATE = /^(is|has)-|active|selected|open|show|hover|focus|current|disabled|checked|expanded/;
  const LONGEST_TEXT = 2000;

  surface.ROW =
    "li, tr, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]";

  surface.remembering = (work) => {
    const known = new Map();
    return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
  };

  surface.nameIn = (element) => {
    const attribute = NAMES.find((name) => !MADE_UP.test(element.getAttribute(name) || "?"));
    const value = attribute && element.getAttribute(attribute);
    if (!value) return "";
    return attribute === "id" ? `#${CSS.escape(value)}` : `[${attribute}="${value}"]`;
  };

  /** @param {Element} element */
  function kindOf(element) {
    const classes = element.getAttribute("class")?.split(/\s+/);
    const lasting = classes?.find((name) => name && !MADE_UP.test(name) && !STATE.test(name));
    return CSS.escape(element.localName) + (lasting ? `.${CSS.escape(lasting)}` : "");
  }

  surface.isRepeated = (element) => {
    if (element.matches(surface.ROW)) return true;
    if (!element.matches("div, a, [class]") || element.matches("button, input, select, textarea"))
      return false;
    const kind = kindOf(element);
    const isAlike = (/** @type {Element | null | undefined} */ other) => other && kindOf(other) === kind;
    const [before, after] = [element.previousElementSibling, element.nextElementSibling];
    const around = [before?.previousElementSibling, before, after, after?.nextElementSibling];
    return around.filter(isAlike).length >= 2;
  };

  surface.lists = () => {
    const { remembering } = surface;
    /** @type {Map<Element, string>} */
    const texts = new Map();
    return {
      queryIn: remembering((root) => remembering((selector) => [...root.querySelectorAll(selector)])),
      childrenOf: remembering((parent) => {
        const children = [];
        for (let child = parent?.firstElementChild; child; child = child.nextElementSibling)
          children.push(child);
        return children;
      }),
      among: remembering((list) => remembering((selector) => list.filter((it) => it.matches(selector)))),
      outside: remembering((list) => remembering((parent) => list.filter((it) => it.parentNode !== parent))),
      textOf(element) {
        let text = texts.get(element);
        if (text === undefined) {
          text = element.shadowRoot ? "" : element.textContent.trim().slice(0, LONGEST_TEXT);
          texts.set(element, text);
        }
        return text;
      },
      forgetText: (element) => void texts.delete(element),
    };
  };

  surface.selectors = (onRoot, lists = surface.lists()) => {
    const { remembering } = surface;
    const { queryIn, childrenOf } = lists;

    /** @param {Element} element */
    function enter(element) {
      const root = surface.rootIn(element);
      if (root) onRoot?.(root);
      return root ?? [];
    }

    /** @type {(selector: string) => Element[]} */
    const all = remembering((selector) => {
      const split = selector.lastIndexOf(INTO);
      if (split < 0) return [...document.querySelectorAll(selector)];
      return all(selector.slice(0, split))
        .flatMap(enter)
        .flatMap((root) => [...root.querySelectorAll(selector.slice(split + INTO.length))]);
    });
    const matching = remembering((/** @type {string} */ selector) => all(selector).filter(surface.isShown));

    /** @type {(scope: Element | Document | ShadowRoot) => (Element | Document | ShadowRoot)[]} */
    const rootsIn = remembering((scope) => {
      const elements = [...("localName" in scope ? [scope] : []), ...scope.querySelectorAll("*")];
      return [scope, ...elements.flatMap(enter).flatMap(rootsIn)];
    });
    /** @type {Selectors["inside"]} */
    const inside = (scope, selector, deep) =>
      deep
        ? rootsIn(scope ?? document).flatMap((root) => queryIn(root)(selector))
        : queryIn(scope ?? document)(selector);

    const siblingsOf = (/** @type {Element} */ element) => childrenOf(element.parentNode);

    /** @param {Element} element */
    function isNamed(element) {
      const name = surface.nameIn(element);
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      return Boolean(name) && queryIn(root)(name).length === 1;
    }

    /** @type {(element: Element) => string} The path from its nearest ancestor with a name of its own. */
    const selectorOf = remembering((element) => {
      const outer = /** @type {ShadowRoot} */ (element.getRootNode()).host ?? surface.frameOf(element);
      const scope = outer ? selectorOf(outer) + INTO : "";
      if (isNamed(element)) return scope + surface.nameIn(element);
      const { body, documentElement } = element.ownerDocument;
      if (element === body || element === documentElement) return scope + element.localName;
      const [kind, siblings] = [kindOf(element), siblingsOf(element)];
      const isAlone =
        !surface.isRepeated(element) && !siblings.some((other) => other !== element && other.matches(kind));
      const step = isAlone ? kind : `${kind}:nth-child(${siblings.indexOf(element) + 1})`;
      return element.parentElement
        ? `${selectorOf(element.parentElement)} > ${step}`
        : `${scope}:host > ${step}`;
    });

    return { all, matching, inside, selectorOf, isNamed, kindOf: remembering(kindOf), siblingsOf, lists };
  };
})();
