// Evaluates to what keeps a board from opening on this page, if anything does.
(
  /** @returns {Obstacle | null} */ () => {
    if (document.contentType === "application/pdf") return "pdf";
    return origin === "null" && location.protocol !== "file:" ? "sandbox" : null;
  }
)();
