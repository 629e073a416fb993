// Building and updating the page. Text always goes in as text, never as markup.

/** @typedef {string | Element} Target An element, or its id. */
/** @typedef {Node | Shown} Child */
/** @typedef {Child | Child[]} Children */
/** @typedef {Record<string, Shown | true | ((event: Event) => unknown)>} Properties */

/**
 * `node`, which the page's template promises to be a `kind`.
 * @template {object} T
 * @param {unknown} node
 * @param {new () => T} kind
 */
export function expected(node, kind) {
  if (node instanceof kind) return node;
  throw new TypeError(`${node} is not ${kind.name}`);
}

/**
 * An element that the page may lack.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function maybeById(id, kind) {
  const node = document.getElementById(id);
  return /** @type {T | null} */ (node && kind ? expected(node, kind) : node);
}

/**
 * An element that the page's template always has.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export const byId = (id, kind) => /** @type {NoInfer<T>} */ (maybeById(id, kind));

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 */
export const one = (parent, selector, kind) => expected(parent.querySelector(selector), kind);

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 */
export const all = (parent, selector, kind) => [...parent.querySelectorAll(selector)].map((n) => expected(n, kind));

/** @param {Target} target */
const find = (target) => (typeof target === "string" ? byId(target) : target);

/**
 * Data that the server put in the page.
 * @template [T=unknown]
 * @param {string} id
 * @returns {T}
 */
export const embedded = (id) => JSON.parse(maybeById(id)?.textContent ?? "null");

/**
 * `el("p.soft.small", {title}, ...children)`. Properties and children that are null or false are left out.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {[(Properties | Children)?, ...Children[]]} rest
 */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const properties = /** @type {Properties} */ (rest[0]?.constructor === Object ? rest.shift() : {});
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (isShown(value)) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...nodes(/** @type {Children[]} */ (rest)));
  return /** @type {ElementFor<Selector>} */ (node);
}

/**
 * @template T
 * @param {T} value
 * @returns {value is Exclude<T, null | undefined | false>}
 */
const isShown = (value) => value !== null && value !== undefined && value !== false;

/** @param {Children[]} children */
const nodes = (children) =>
  children
    .flat()
    .filter(isShown)
    .map((child) => (child instanceof Node ? child : String(child)));

/** @param {string} name */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", new URL(`../icons.svg#${name}`, import.meta.url).href);
  svg.append(use);
  return svg;
}

/**
 * @param {Target} id
 * @param {unknown} visible
 */
export function show(id, visible) {
  find(id).toggleAttribute("hidden", !visible);
}

/**
 * @param {Target} id
 * @param {Shown} text
 */
export function setText(id, text) {
  const node = find(id);
  const wanted = isShown(text) ? String(text) : "";
  if (node.textContent !== wanted) node.textContent = wanted;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws a node's children only when `data` has changed, so that focus and playback survive other updates.
 * @template Data
 * @param {Target} id
 * @param {Data} data
 * @param {(data: Data) => Children} build
 */
export function draw(id, data, build) {
  const node = find(id);
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...nodes([build(data)]));
}

/**
 * Like `draw` for a list: an item that has not changed keeps its node.
 * @template Item
 * @param {Target} id
 * @param {readonly Item[]} items
 * @param {(item: Item) => Element} build
 */
export function drawEach(id, items, build) {
  const parent = find(id);
  const keys = items.map((item) => JSON.stringify(item));
  for (const child of [...parent.children]) if (!keys.includes(drawnFrom.get(child) ?? "")) child.remove();
  keys.forEach((key, index) => {
    const rest = [...parent.children].slice(index);
    const node = rest.find((child) => drawnFrom.get(child) === key) ?? build(items[index]);
    drawnFrom.set(node, key);
    if (node !== rest[0]) parent.insertBefore(node, rest[0] ?? null);
  });
  while (parent.children.length > keys.length) parent.lastElementChild?.remove();
}

/**
 * Says something to screen readers.
 * @param {string} text
 */
export function announce(text) {
  setText("announcer", text);
}

/**
 * Opens a pop-up, which leaves the page after its "close" event.
 * @param {string} label
 * @param {Children} content
 * @param {string} [classes]
 * @returns {HTMLElement}
 */
export function openModal(label, content, classes = "") {
  // If missing: it is an element like any other, which older/dialogs.js and css/older.css make a pop-up.
  const dialog = el("dialog", { class: `card ${classes}`, role: "dialog", "aria-label": label }, content);
  const { activeElement: opener } = document;
  const outer = "HTMLDialogElement" in window ? dialog : el("div.backdrop", dialog);
  document.body.append(outer);
  dialog.addEventListener("close", () => {
    outer.remove();
    if (outer !== dialog && opener instanceof HTMLElement) opener.focus();
  });
  // If missing: the focus is moved by hand.
  if (outer === dialog) dialog.showModal();
  else dialog.querySelector("button")?.focus();
  dialog.scrollTop = 0; // the focus may be at the end of a long question
  return dialog;
}

/** @param {Element | null} [dialog] */
export function closeModal(dialog) {
  // If missing: the event does the rest.
  if (window.HTMLDialogElement && dialog instanceof HTMLDialogElement) dialog.close();
  else dialog?.dispatchEvent(new Event("close"));
}

/**
 * Asks in the page's own dialog, and resolves to whether the person agreed.
 * @param {string} question
 * @param {Shown} action
 * @param {string} cancel
 * @returns {Promise<boolean>}
 */
export function confirmed(question, action, cancel) {
  let agreed = false;
  /** @param {boolean} answer */
  const answers = (answer) => () => {
    agreed = answer;
    closeModal(dialog);
  };
  const [no, yes] = [
    el("button.button", { onclick: answers(false) }, cancel),
    el("button.button.danger", { onclick: answers(true) }, action),
  ];
  const dialog = openModal(question, el("div.stack", el("p.written", question), el("div.row.fill", no, yes)));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(agreed)));
}
