// Refs: a short name for a control, which follows it to a new node when that is certain, and never moves to another.
(() => {
  const automation = globalThis.inkgateAutomation;
  const surface = globalThis.inkgateSurface;

  /** The oldest refs are forgotten beyond this. */
  const MOST_REFS = 50_000;
  const MOST_GRANTS = 8;
  /** Among more elements of its tag than this, a control that lost its node is not looked for. */
  const MOST_CANDIDATES = 5000;

  /** @type {Map<string, RefTable>} */
  const tables = (automation.refTables ??= new Map());

  /** @param {Scope} scope */
  function tableOf({ grant }) {
    const table = tables.get(grant) ?? { byRef: new Map(), byElement: new WeakMap(), byKey: new Map() };
    tables.delete(grant);
    tables.set(grant, table);
    if (tables.size > MOST_GRANTS) tables.delete(tables.keys().next().value ?? "");
    return table;
  }

  automation.refs = (look) => {
    const { scope } = look;
    const { byRef, byElement, byKey } = tableOf(scope);
    const identityOf = surface.remembering((/** @type {Element} */ element) => look.identify(element));

    /** For each tag, the elements that have each key now. */
    const holdersOf = surface.remembering((/** @type {string} */ tag) => {
      /** @type {Map<string, Element[]>} */
      const holders = new Map();
      const all = automation.elementsMatching(CSS.escape(tag), scope, true);
      for (const element of all.length > MOST_CANDIDATES ? [] : all.filter(look.isShown)) {
        for (const key of automation.keysOf(identityOf(element))) {
          if (!holders.get(key)?.push(element)) holders.set(key, [element]);
        }
      }
      return holders;
    });

    /** @param {RefEntry} entry Its node, if that is still the same control. */
    function nodeOf(entry) {
      const element = entry.element.deref();
      if (!element?.isConnected || !scope.contains(element)) return null;
      return automation.isSame(entry.identity, identityOf(element)) ? element : null;
    }

    /** @param {RefEntry} entry The one element that has a key which only this entry ever had. */
    function successorOf(entry) {
      const { identity } = entry;
      const isTwin = identity.rows[0]?.neighbors.some((it) => it.join() === identity.rows[0].phrases.join());
      if (isTwin && !identity.rows[0].key && !identity.names) return null;
      for (const key of automation.keysOf(identity)) {
        const holders = byKey.get(key) === entry ? holdersOf(identity.tag).get(key) : [];
        if (holders?.length !== 1 || !automation.isSame(identity, identityOf(holders[0]))) continue;
        const rival = byElement.get(holders[0]);
        if (!rival || rival === entry || nodeOf(rival) !== holders[0]) return holders[0];
      }
      return null;
    }

    /** @param {RefEntry} entry */
    function forgetKeys(entry) {
      for (const key of automation.keysOf(entry.identity)) if (byKey.get(key) === entry) byKey.delete(key);
    }

    /** @type {(entry: RefEntry, element: Element, identity: Identity) => string} */
    function bind(entry, element, identity) {
      forgetKeys(entry);
      if (entry.element.deref() !== element) entry.element = new WeakRef(element);
      entry.identity = identity;
      byElement.set(element, entry);
      // A key that two controls have had tells neither.
      for (const key of automation.keysOf(identity)) byKey.set(key, byKey.has(key) ? null : entry);
      return entry.ref;
    }

    /** @type {(element: Element, identity: Identity) => RefEntry | undefined} */
    function entryOf(element, identity) {
      const own = byElement.get(element);
      if (own?.element.deref() === element && automation.isSame(own.identity, identity)) return own;
      for (const key of automation.keysOf(identity)) {
        const entry = byKey.get(key);
        if (entry && !nodeOf(entry) && successorOf(entry) === element) return entry;
      }
    }

    return {
      give(element, identity = identityOf(element)) {
        const known = entryOf(element, identity);
        if (known) return bind(known, element, identity);
        const entry = { ref: `e${scope.takeRef()}`, element: new WeakRef(element), identity };
        byRef.set(entry.ref, entry);
        if (byRef.size > MOST_REFS) {
          const [oldest] = byRef.values();
          byRef.delete(oldest.ref);
          forgetKeys(oldest);
          byElement.delete(oldest.element.deref() ?? element);
        }
        return bind(entry, element, identity);
      },
      hold(elements) {
        const entries = elements.flatMap((it) => entryOf(it, identityOf(it)) ?? []);
        return () => {
          const now = automation.look(scope);
          for (const entry of entries) {
            const element = entry.element.deref();
            if (element && scope.contains(element)) bind(entry, element, now.identify(element));
          }
        };
      },
      current: (element) => entryOf(element, identityOf(element))?.ref,
      last: (element) => byElement.get(element)?.ref,
      find(ref) {
        const entry = byRef.get(ref);
        if (!entry) return null;
        const element = nodeOf(entry) ?? successorOf(entry);
        if (element && element !== entry.element.deref()) bind(entry, element, identityOf(element));
        return element;
      },
    };
  };

  automation.refOf = (element, scope) => automation.refs(automation.look(scope)).give(element);
})();
