// Makes "Start on a blank board" blank.
//
// A profile's first board takes the address that "Open a board" comes back to. Once a board has been
// open, as the saved views show, that address has a project, and the link leads to a new one.

const link = /** @type {HTMLAnchorElement} */ (document.querySelector("a.start"));
for (const type of ["pointerdown", "click"]) {
  link.addEventListener(type, () => {
    if ("views" in localStorage) link.hash = `/${crypto.randomUUID()}`;
  });
}
