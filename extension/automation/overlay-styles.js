// How the overlay and the picker look. The colours are those of `theme.css`, which a page's policy may not load.
(() => {
  const automation = (globalThis.inkgateAutomation ??= /** @type {Automation} */ ({ handlers: {} }));

  const STYLES = /* css */ `
    :host::backdrop, ::backdrop { display: none !important }
    * { box-sizing: border-box }
    [hidden] { display: none !important }
    .layer {
      all: initial; position: fixed; inset: 0 auto auto 0; display: block; pointer-events: none;
      color-scheme: light dark; direction: ltr; user-select: none;
      --surface: light-dark(#ffffff, #1e2027); --border: light-dark(#e1e3ea, #343743);
      --text: light-dark(#1a1d29, #eceef4); --muted: light-dark(#596073, #a6acbd);
      --accent: light-dark(#3450d8, #93a7ff); --on-accent: light-dark(#ffffff, #11142a);
      --live: light-dark(#0a7350, #5fd9a8); --warning: light-dark(#7d5200, #f3c969);
      --danger: light-dark(#bd2532, #ff9aa0); --danger-soft: light-dark(#fdebec, #43232a);
      color: var(--text); font: 13px / 1.4 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
    }

    /* The page may be of any colour, so these are the same in both themes, and have a light edge. */
    .box {
      position: fixed; top: 0; left: 0; border: 2px solid var(--color); border-radius: 6px;
      box-shadow: 0 0 0 1px #ffffffb3;
    }
    .picked { --color: #0b8059 }
    .hidden {
      --color: #596073; border-style: dashed;
      background: repeating-linear-gradient(135deg, #858b9c4d 0 2px, transparent 2px 9px);
    }
    .step, .offered { --color: #3450d8; background: #3450d81f }
    .question { --color: #9a6400; background: #f3c96933 }
    .removed { --color: #bd2532; background: #bd25321f }
    .step { transition: opacity 0.3s 0.9s; opacity: 0; @starting-style { opacity: 1 } }
    .box > span {
      position: absolute; bottom: 100%; left: 6px; max-width: 320px; padding: 1px 7px; overflow: hidden;
      border-radius: 5px 5px 0 0; background: var(--color); color: #ffffff; font-size: 11px; font-weight: 600;
      text-overflow: ellipsis; white-space: nowrap; unicode-bidi: isolate;
      &:empty { display: none }
    }
    .box:is(.picked, .hidden) > span { right: 6px; left: auto }
    .box:not([data-label="above"]) > span { top: 0; bottom: auto; border-radius: 0 0 5px 5px }
    .box.box[data-label="below"] > span { top: 100% }
    .box.box[data-label="end"] > span { inset: 0 0 auto auto; border-radius: 0 3px 0 5px }

    .panel {
      position: fixed; display: flex; gap: 8px; align-items: center; width: max-content;
      border: 1px solid var(--border); border-radius: 12px; background: var(--surface); pointer-events: auto;
      box-shadow: 0 2px 6px light-dark(#171b2d14, #0000004d), 0 8px 28px light-dark(#171b2d2e, #00000073);
    }
    .mark { max-width: calc(100vw - 24px); padding: 5px 5px 5px 12px; cursor: grab; touch-action: none }
    .mark::before { flex: none; width: 8px; height: 8px; border-radius: 50%; background: var(--live); content: "" }
    .mark.paused::before { background: var(--warning) }
    .mark > span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
    .mark bdi {
      display: inline-block; max-width: 160px; overflow: hidden; font-weight: 600; text-overflow: ellipsis;
      vertical-align: bottom;
    }
    button {
      flex: none; min-height: 28px; padding: 0 12px; border: 1px solid var(--border); border-radius: 8px;
      background: var(--surface); color: inherit; font: inherit; font-weight: 600; cursor: pointer;
      &:hover { filter: brightness(0.95) }
      &:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px }
      &.primary { border-color: transparent; background: var(--accent); color: var(--on-accent) }
      &.danger { border-color: transparent; background: var(--danger-soft); color: var(--danger) }
    }

    .veil { position: fixed; inset: 0; background: #171b2d47 }
    .cover { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; pointer-events: auto }
    .glass { position: fixed; inset: 0; outline: none; cursor: crosshair; pointer-events: auto; touch-action: none }
    .band { position: fixed; border: 1.5px dashed #3450d8; border-radius: 4px; outline: 1px solid #ffffffb3 }
    .bar {
      inset: auto 0 16px; flex-wrap: wrap; max-width: calc(100vw - 24px); margin: auto; padding: 10px 12px 10px 16px;
      &.top { inset: 16px 0 auto }
      &.aside { opacity: 0.15; pointer-events: none }
      > div { flex: 1 1 300px; display: grid; gap: 3px; margin-right: 16px }
      strong { font-size: 14px }
      small { white-space: pre-wrap; color: var(--muted); font-size: 12px }
      kbd { padding: 0 4px; border: 1px solid var(--border); border-radius: 4px; font: inherit; font-size: 11px }
      button { min-height: 32px }
    }
    .count { color: var(--muted) }
    .spoken { position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
    @media print { .layer { display: none } }
  `;

  // Firefox holds a `style` element to the page's policy.
  automation.styleOverlay = (root, view) => {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
  };
})();
