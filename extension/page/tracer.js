// Tells once where one element was written, from what a development build of React, Vue or Svelte keeps on it.
// Only the page's own world sees that. It calls none of the app's code, and leaves nothing behind.
(() => {
  const MOST_SITES = 60;
  const LONGEST_CODE = 50_000;
  /** How deep in lists and props a React element is looked for. */
  const MOST_DEPTH = 4;

  /** @type {(first: any, next: (it: any) => any, most?: number) => any[]} */
  function chain(first, next, most = MOST_SITES) {
    const all = [];
    for (let at = first; at && all.length < most; at = next(at)) all.push(at);
    return all;
  }

  /** @param {string} file */
  const stemOf = (file) => file.replace(/^.*[/\\]|\.\w+$/g, "");

  /** @type {(type: any) => string | null} Also through `memo` and `forwardRef`. */
  const nameOf = (type) => (type ? type.displayName || type.name || nameOf(type.render ?? type.type) : null);

  /** @param {any} fiber It and its ancestors as they are shown. React keeps an earlier copy of each. */
  function currentPath(fiber) {
    const [root, ...below] = chain(fiber, (it) => it.return, 5000).reverse();
    const path = [root.stateNode?.current ?? root];
    for (const wanted of below) {
      let child = path.at(-1).child;
      while (child && child !== wanted && child !== wanted.alternate) child = child.sibling;
      path.push(child ?? wanted);
    }
    return path.reverse();
  }

  /** @type {(value: any, props: unknown, depth: number) => any} The React element that has these props. */
  function elementWith(value, props, depth) {
    if (!value || typeof value !== "object") return null;
    if (value.$$typeof && value.props === props) return value;
    const isInner = depth > 0 && !Array.isArray(value);
    if (depth === MOST_DEPTH || (isInner && !value.$$typeof)) return null;
    for (const inner of isInner ? [value.props?.children] : Object.values(value)) {
      const found = elementWith(inner, props, depth + 1);
      if (found) return found;
    }
    return null;
  }

  /** @type {(node: any) => RenderSite[] | undefined} */
  function inReact(node) {
    const key = Object.keys(node).find((it) => it.startsWith("__reactFiber$"));
    if (!key) return;
    const path = currentPath(node[key]);
    const ownerOf = (/** @type {any} */ { _debugOwner: owner }) =>
      owner && (path.find((it) => it === owner || it.alternate === owner) ?? owner);

    return chain(path[0], ownerOf).flatMap(
      /** @returns {RenderSite[]} */ (fiber) => {
        const [owner, source] = [ownerOf(fiber), fiber._debugSource];
        const component = nameOf(owner?.type);
        if (source) return [{ component, place: { file: source.fileName, line: source.lineNumber } }];
        if (!fiber._debugStack) return [];
        // A fiber keeps its first stack through hot reloads. The element in its parent's props is new.
        const between = path.slice(path.indexOf(fiber) + 1, Math.max(0, path.indexOf(owner)));
        const elements = between.values().map((it) => elementWith(it.memoizedProps, fiber.memoizedProps, 0));
        const latest = elements.find(Boolean)?._debugStack;
        const isReloaded = owner?.type && ![owner.elementType, owner.elementType?.type].includes(owner.type);
        const tag = typeof fiber.type === "string" ? `"${fiber.type}"` : (nameOf(fiber.type) ?? "");
        const code = isReloaded && !latest && String(owner.type.render ?? owner.type).slice(0, LONGEST_CODE);
        const stack = String((latest ?? fiber._debugStack).stack).slice(0, 4000);
        return [{ component, place: { stack, reloaded: code ? { code, tag } : null } }];
      },
    );
  }

  /** @type {(node: any) => RenderSite[] | undefined} By who rendered it, which for a slot is not its parent. */
  function inVue(node) {
    if (!node.__vnode) return;
    const first = node.__vnode.ctx ?? node.__vueParentComponent;
    // A library may ship file names, but only the development server gives ids for hot reloads.
    const types = chain(first, (it) => it.vnode?.ctx ?? it.parent).map(({ type }) => type);
    return types
      .filter((type) => type?.__hmrId && type.__file)
      .map(({ name, __file: file }) => ({ component: name || stemOf(file), place: { file, line: null } }));
  }

  /** @type {(node: any) => RenderSite[] | undefined} */
  function inSvelte(node) {
    const meta = node.__svelte_meta;
    if (!meta?.loc) return;
    const uses = chain(meta.parent, (it) => it.parent, 1000).filter(({ type }) => type === "component");
    // The components that only pass a snippet on did not write it.
    const passers = uses.findLastIndex(({ file }) => file === meta.loc.file) + 1;
    const isOwn = !meta.loc.file.includes("node_modules");
    return [meta.loc, ...uses.slice(isOwn ? passers : 0)].map(({ file, line }) => ({
      component: stemOf(file),
      place: { file, line },
    }));
  }

  /** @param {string} selector */
  function sitesOf(selector) {
    /** @type {any} */
    let found;
    for (const step of selector.split(" >>> "))
      found = (found ? (found.shadowRoot ?? found.contentDocument) : document).querySelector(step);
    // What a chart's library has drawn belongs to the element that the app gave it.
    for (const node of chain(found, (it) => it.parentElement ?? it.parentNode?.host)) {
      const sites = inReact(node) ?? inVue(node) ?? inSvelte(node);
      if (sites) return sites;
    }
    return [];
  }

  /** @param {Event} event */
  function answer(event) {
    // Each marker has a script of its own.
    event.stopImmediatePropagation();
    let sites;
    try {
      sites = JSON.stringify(sitesOf(/** @type {CustomEvent} */ (event).detail));
    } catch {
      // The page keeps something else under a framework's names.
      return;
    }
    dispatchEvent(new CustomEvent("inkgate-traced", { detail: sites }));
  }
  addEventListener("inkgate-trace", answer, { once: true });
})();
