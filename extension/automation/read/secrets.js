// Which fields hold a password, a card's details or a one-time code. Their values are never read.
(() => {
  const automation = (globalThis.inkgateAutomation ??= /** @type {Automation} */ ({ handlers: {} }));
  if ("isSecret" in /** @type {object} */ (automation)) return;

  const AUTOCOMPLETE = /(^|\s)(cc-|one-time-code|current-password|new-password)/i;
  const WORDS = new RegExp(
    String.raw`pass ?(word|wort|code|phrase)|mot de passe|contraseña|пароль|密码|パスワード|credit ?card|` +
      String.raw`(card|cc) ?(num|no\b|code|exp)|one ?time ?(code|pin)|(security|verification|authentication|auth|sms) ?code|` +
      String.raw`\b(pass|passwd|pwd?|pin|cvv|cvc|csc|t?otp|2 ?fa|mfa)\b`,
    "i",
  );
  const NAMING = ["name", "id", "placeholder", "aria-label"];
  const NEVER = "[type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=image]";

  /** @type {WeakSet<Node>} Secret fields, and the elements that held one alone: a page may swap it to reveal it. */
  const known = new WeakSet();
  /** @type {Set<string>} The ids and names of password fields. */
  const names = new Set();
  /** @type {WeakSet<Node>} */
  const watched = new WeakSet();

  /** @param {Element} field */
  const namesOf = (field) => [field.id, field.getAttribute("name") ?? ""].filter(Boolean);

  /** @param {Element} field */
  function remember(field) {
    known.add(field);
    for (const name of namesOf(field)) names.add(name);
    const holder = field.parentElement;
    if (holder?.querySelectorAll(`input:not(${NEVER})`).length === 1 && !holder.matches("body, form, main"))
      known.add(holder);
  }

  /** @param {MutationRecord[]} records */
  function notice(records) {
    for (const { target, oldValue } of records) {
      const field = /** @type {HTMLInputElement} */ (target);
      if (oldValue?.toLowerCase() === "password" || field.type === "password") remember(field);
    }
  }
  const observer = new MutationObserver(notice);

  automation.watchSecrets = (root) => {
    if (watched.has(root)) return;
    watched.add(root);
    observer.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
    root.querySelectorAll("input[type=password]").forEach(remember);
  };
  automation.watchSecrets(document);

  /** @param {string} text Whether it has the length and the check digit of a card's number. */
  function isCardNumber(text) {
    if (!/^[2-6](?:[ -]?\d){14,18}$/.test(text.trim())) return false;
    const digits = Array.from(text.replace(/\D/g, ""), Number).reverse();
    const doubled = digits.map((digit, at) => (at % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit));
    return doubled.reduce((sum, digit) => sum + digit) % 10 === 0;
  }

  /** @param {string} name As in `cardNumber` or `user_pin2`. */
  const inWords = (name) => name.replace(/(?<=[a-z])(?=[A-Z\d])|[_.-]/g, " ");

  automation.isSecret = (element, labels) => {
    const field = /** @type {HTMLInputElement} */ (element);
    const isTyped = field.isContentEditable || field.matches("input, textarea, [role=textbox]");
    if (field.matches(NEVER) || !(isTyped || field.localName === "select")) return false;
    notice(observer.takeRecords());
    if (field.type === "password") remember(field);
    if (field.type === "hidden" || known.has(field)) return true;
    const texts = [
      ...NAMING.map((name) => field.getAttribute(name) ?? ""),
      ...Array.from(labels ?? field.labels ?? [], (label) => label.textContent.trim().slice(0, 40)),
    ];
    const isMarked =
      AUTOCOMPLETE.test(field.getAttribute("autocomplete") ?? "") ||
      known.has(field.parentNode ?? field) ||
      namesOf(field).some((name) => names.has(name)) ||
      texts.some((text) => WORDS.test(inWords(text))) ||
      (field.maxLength === 1 && /numeric|tel/.test(field.inputMode + field.type)) ||
      /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
    // It stays secret when a digit is deleted.
    if (isMarked || (field.localName === "input" && isCardNumber(field.value))) known.add(field);
    return known.has(field);
  };
})();
