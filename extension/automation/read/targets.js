// From a ref or a selector to elements. The browser never runs a whole selector, which could test what lies outside
// the fence or in a field: each part of it is tested here, and only on an element that the client may see.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  const LONGEST_SELECTOR = 1000;
  const MOST_NESTING = 4;
  const MOST_MATCHES = 200;
  /** A selector that takes more tests than this matches nothing, so that it cannot freeze the page. */
  const MOST_TESTS = 400_000;

  const NAME = String.raw`(?:[\w\-\u0080-\uffff]|\\[\da-fA-F]{1,6} ?|\\.)+`;
  const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
  const TOKENS = {
    plain: new RegExp(String.raw`\*|[#.]?${NAME}`, "y"),
    attribute: new RegExp(
      String.raw`\[\s*([\w-]+)\s*(?:[~|^$*]?=\s*(?:${STRING}|${NAME})\s*[is]?\s*)?\]`,
      "y",
    ),
    pseudo: /:([a-z-]+)(\(\s*)?/y,
    combinator: /\s*(>>>|[>+~])\s*|\s+(?=[^\s,)])/y,
    string: new RegExp(STRING, "y"),
    step: /odd|even|([+-]?\d*)n(?:\s*([+-])\s*(\d+))?|\d+/y,
    comma: /\s*,\s*/y,
    close: /\s*\)/y,
  };
  const STATES = [
    "disabled",
    "enabled",
    "required",
    "optional",
    "link",
    "any-link",
    "root",
    "modal",
    "focus",
  ];
  const VALUE_STATES = ["checked", "indeterminate", "placeholder-shown"];
  /** Frameworks copy a field's value, and what is chosen, into attributes and classes with these names. */
  const TYPED = /value|password|secret|token|^srcdoc$|^content$/;
  const CHOSEN = /checked|selected|pressed|state|activedescendant|filled|dirty|valid/i;
  const OF_SECRET = /^(id|name|type|role|placeholder|autocomplete|aria-label|data-testid)$/;
  const FIXED_VALUE = "button, input:is([type=radio], [type=checkbox], [type=button], [type=submit])";

  /** @typedef {(element: Element) => boolean} Test */
  /** @typedef {{combinator: string, plain: string, tests: Test[]}} Compound */

  class Refusal extends Error {}

  /** @param {Element} element Its parent as selectors have it, which goes on out of shadow roots and frames. */
  const parentOf = (element) =>
    element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode)?.host ?? surface.frameOf(element);

  automation.elementsMatching = (plain, scope, deep) => {
    /** @type {Set<Element>} */
    const found = new Set();
    /** @param {Element | Document | ShadowRoot} root */
    function search(root) {
      const own = "matches" in root ? [root] : [];
      for (const element of own) if (element.matches(plain)) found.add(element);
      for (const element of root.querySelectorAll(plain)) found.add(element);
      if (!deep) return;
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
      for (let node = own[0] ?? walker.nextNode(); node; node = /** @type {Element} */ (walker.nextNode())) {
        const inner = surface.rootIn(node);
        if (inner && scope.contains(node)) search(inner);
      }
    }
    scope.roots().forEach(search);
    const { isFenced } = scope;
    return isFenced ? [...found].filter((element) => scope.contains(element)) : [...found];
  };

  /** @type {(selector: string, look: Look) => {plain: string, test: Test}} It throws a `Refusal`. */
  function compile(selector, look) {
    const { scope } = look;
    const { remembering } = surface;
    const source = selector.trim().replaceAll(">>> :host >", ">");
    let [at, tests] = [0, 0];

    /** @param {keyof typeof TOKENS} kind */
    function take(kind) {
      const pattern = TOKENS[kind];
      pattern.lastIndex = at;
      const match = pattern.exec(source);
      if (match) at = pattern.lastIndex;
      return match;
    }
    const unreadable = () =>
      new Refusal(`it is not a ref, and cannot be read as a selector at character ${at + 1}`);
    /** @param {keyof typeof TOKENS} kind */
    function need(kind) {
      const match = take(kind);
      if (!match) throw unreadable();
      return match;
    }
    /** @param {string} simple */
    function native(simple) {
      if (!CSS.supports(`selector(${simple})`)) throw unreadable();
      return (/** @type {Element} */ element) => element.matches(simple);
    }

    const isInside = remembering((/** @type {Element} */ element) => scope.contains(element));
    const isShown = remembering(look.isShown);
    const childrenOf = remembering((/** @type {ParentNode | null} */ parent) => {
      const children = parent ? automation.elementsIn(parent).filter(isInside) : [];
      return { children, indexes: new Map(children.map((child, index) => [child, index])) };
    });
    const ofType = remembering((/** @type {ParentNode | null} */ parent) =>
      remembering((/** @type {string} */ tag) => {
        const children = childrenOf(parent).children.filter((child) => child.localName === tag);
        return { children, indexes: new Map(children.map((child, index) => [child, index])) };
      }),
    );
    /** @type {(element: Element, by: number) => Element | undefined} */
    function siblingOf(element, by) {
      const { children, indexes } = childrenOf(element.parentNode);
      return children[(indexes.get(element) ?? NaN) + by];
    }

    /** @type {(name: string, step: number, first: number) => Test} Siblings outside the fence are not counted. */
    const position = (name, step, first) => (element) => {
      const { parentNode, localName } = element;
      const { children, indexes } = name.endsWith("type")
        ? ofType(parentNode)(localName)
        : childrenOf(parentNode);
      const index = indexes.get(element) ?? NaN;
      const place = name.includes("last") ? children.length - index : index + 1;
      return step === 0 ? place === first : (place - first) % step === 0 && (place - first) / step >= 0;
    };

    /** @param {string} name */
    function nth(name) {
      const [text, factor, sign, offset = "0"] = need("step");
      if (text === "odd" || text === "even") return position(name, 2, text === "odd" ? 1 : 0);
      if (factor === undefined) return position(name, 0, Number(text));
      return position(name, Number(/\d/.test(factor) ? factor : `${factor}1`), Number((sign ?? "") + offset));
    }

    /** @type {(element: Element, combinator: string) => Element[]} Where a relative selector can go on. */
    function after(element, combinator) {
      if (combinator === ">") return childrenOf(element).children;
      if (combinator === "+") return [siblingOf(element, 1) ?? []].flat();
      const { children, indexes } = childrenOf(element.parentNode);
      if (combinator === "~") return children.slice((indexes.get(element) ?? Infinity) + 1);
      return [...element.querySelectorAll("*")].filter(isInside);
    }

    /** @type {(compound: Compound, element: Element) => boolean} */
    function passes(compound, element) {
      if (++tests > MOST_TESTS) throw new Refusal("it takes too long to match. Use a simpler one, or a ref");
      return isInside(element) && compound.tests.every((test) => test(element));
    }

    /** @type {(chain: Compound[]) => Test} */
    const forwards = ([compound, ...rest]) => {
      if (!compound) return () => true;
      const goesOn = remembering(forwards(rest));
      return (element) =>
        after(element, compound.combinator).some((it) => passes(compound, it) && isShown(it) && goesOn(it));
    };

    /** @type {(chain: Compound[]) => Test} */
    function backwards(chain) {
      const compound = chain[chain.length - 1];
      if (chain.length === 1) return (element) => passes(compound, element);
      const before = remembering(backwards(chain.slice(0, -1)));
      const isSideways = "+~".includes(compound.combinator);
      const step = (/** @type {Element} */ it) =>
        isSideways ? siblingOf(it, -1) : (parentOf(it) ?? undefined);
      const isNear = compound.combinator === ">" || compound.combinator === "+";
      /** @type {Map<Element, boolean>} Whether this one or one before it matches. */
      const reached = new Map();
      return (element) => {
        if (!passes(compound, element)) return false;
        const passed = [];
        let found = false;
        for (let other = step(element); other; other = isNear ? undefined : step(other)) {
          found = reached.get(other) ?? (before(other) && (!isSideways || isShown(other)));
          if (found || reached.has(other)) break;
          passed.push(other);
        }
        if (!isNear) for (const other of passed) reached.set(other, found);
        return found;
      };
    }

    /** @type {(name: string, depth: number) => Test} */
    function functional(name, depth) {
      if (/^nth(-last)?-(child|of-type)$/.test(name)) return nth(name);
      if (name === "has-text") {
        const words = need("string")[0].slice(1, -1).replace(/\\(.)/g, "$1").toLowerCase();
        return (element) => isShown(element) && look.nameOf(element).toLowerCase().includes(words);
      }
      if (!["is", "where", "not", "has"].includes(name)) throw new Refusal(`:${name}() is not supported`);
      const list = readList(depth + 1, name === "has").map(name === "has" ? forwards : backwards);
      return (element) => list.some((test) => test(element)) !== (name === "not");
    }

    /** @type {(name: string, hasArgument: boolean, depth: number) => Test} */
    function pseudo(name, hasArgument, depth) {
      if (hasArgument) {
        const test = functional(name, depth);
        need("close");
        return test;
      }
      if (/^(first|last)-(child|of-type)$/.test(name)) return position(name, 0, 1);
      if (name === "visible") return isShown;
      if (STATES.includes(name)) return native(`:${name}`);
      if (!VALUE_STATES.includes(name)) throw new Refusal(`:${name} is not supported`);
      if (!scope.mayAct) throw new Refusal(`:${name} tests a field's value, which needs pageAct`);
      return (element) => !look.isSecret(element) && element.matches(`:${name}`);
    }

    /** @type {(simple: string, name: string) => Test} */
    function attribute(simple, name) {
      const test = native(simple);
      if (!scope.mayAct && CHOSEN.test(name)) return () => false;
      if (TYPED.test(name))
        return (element) => name === "value" && element.matches(FIXED_VALUE) && test(element);
      if (OF_SECRET.test(name)) return test;
      return (element) => test(element) && !look.isWithheld(element);
    }

    /** @type {(combinator: string, depth: number) => Compound} */
    function readCompound(combinator, depth) {
      const compound = { combinator, plain: "", tests: /** @type {Test[]} */ ([]) };
      for (let match; ;) {
        if ((match = take("plain"))) {
          const [simple] = match;
          const isClass = simple.startsWith(".");
          if (compound.tests.length > 0 && !/^[#.]/.test(simple)) throw unreadable();
          compound.plain += simple;
          compound.tests.push(isClass ? ofClasses(simple) : native(simple));
        } else if ((match = take("attribute"))) {
          const name = match[1].toLowerCase();
          if (OF_SECRET.test(name)) compound.plain += match[0];
          compound.tests.push(name === "class" ? ofClasses(match[0]) : attribute(match[0], name));
        } else if ((match = take("pseudo"))) compound.tests.push(pseudo(match[1], Boolean(match[2]), depth));
        else break;
      }
      if (compound.tests.length === 0) throw unreadable();
      return compound;
    }

    /** @type {(simple: string) => Test} Tests the classes but for those that tell of a withheld value. */
    function ofClasses(simple) {
      const test = native(simple);
      const copy = document.createElementNS("http://www.w3.org/1999/xhtml", "i");
      return (element) => {
        if (scope.mayAct && !look.isSecret(element)) return test(element);
        copy.className = [...element.classList].filter((name) => !CHOSEN.test(name)).join(" ");
        return test(copy);
      };
    }

    /** @type {(depth: number, isRelative?: boolean) => Compound[][]} */
    function readList(depth, isRelative) {
      if (depth > MOST_NESTING) throw new Refusal(`it is nested more than ${MOST_NESTING} deep`);
      const list = [];
      do {
        const chain = [readCompound((isRelative && take("combinator")?.[1]) || " ", depth)];
        for (let match; (match = take("combinator"));) chain.push(readCompound(match[1] ?? " ", depth));
        list.push(chain);
      } while (take("comma"));
      return list;
    }

    if (source.length > LONGEST_SELECTOR) throw new Refusal(`it is over ${LONGEST_SELECTOR} characters long`);
    const list = readList(0);
    if (at < source.length) throw unreadable();
    const chains = list.map(backwards);
    return {
      plain: list.map((chain) => chain[chain.length - 1].plain || "*").join(),
      test: (element) => chains.some((test) => test(element)) && isShown(element),
    };
  }

  automation.isUsable = (selector) =>
    selector.length <= LONGEST_SELECTOR && !selector.match(/\.[\w-]+/g)?.some((name) => CHOSEN.test(name));

  automation.locate = (target, look) => {
    if (/^e\d+$/.test(target)) {
      const element = automation.refs(look).find(target);
      return { elements: element && look.isShown(element) ? [element] : [] };
    }
    try {
      const { plain, test } = compile(target, look);
      /** @param {boolean} deep */
      const search = (deep) =>
        automation
          .elementsMatching(plain, look.scope, deep)
          .values()
          .filter(test)
          .take(MOST_MATCHES)
          .toArray();
      const elements = target.includes(">>>") ? [] : search(false);
      return { elements: elements.length > 0 ? elements : search(true) };
    } catch (error) {
      if (error instanceof Refusal) return { elements: [], refusal: error.message };
      throw error;
    }
  };

  automation.resolve = (target, scope) => {
    const { elements, refusal } = automation.locate(target, automation.look(scope));
    if (refusal) throw new SyntaxError(refusal);
    return elements;
  };
})();
