// Building and updating the page. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

const find = (target) => (typeof target === "string" ? byId(target) : target);

/** Data that the server put in the page. */
export const embedded = (id) => JSON.parse(byId(id)?.textContent ?? "null");

/** `el("p.soft.small", {title}, ...children)`. Properties and children that are null or false are left out. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (isShown(value)) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...rest.flat().filter(isShown));
  return node;
}

const isShown = (value) => value !== null && value !== undefined && value !== false;

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", new URL(`../icons.svg#${name}`, import.meta.url));
  svg.append(use);
  return svg;
}

export function show(id, visible) {
  find(id).hidden = !visible;
}

export function setText(id, text) {
  const node = find(id);
  const wanted = isShown(text) ? String(text) : "";
  if (node.textContent !== wanted) node.textContent = wanted;
}

const drawnFrom = new WeakMap();

/** Redraws a node's children only when `data` has changed, so that focus and playback survive other updates. */
export function draw(id, data, build) {
  const node = find(id);
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...[build(data)].flat().filter(isShown));
}

/** Like `draw` for a list: an item that has not changed keeps its node. */
export function drawEach(id, items, build) {
  const parent = find(id);
  const keys = items.map((item) => JSON.stringify(item));
  for (const child of [...parent.children]) if (!keys.includes(drawnFrom.get(child))) child.remove();
  keys.forEach((key, index) => {
    const rest = [...parent.children].slice(index);
    const node = rest.find((child) => drawnFrom.get(child) === key) ?? build(items[index]);
    drawnFrom.set(node, key);
    if (node !== rest[0]) parent.insertBefore(node, rest[0] ?? null);
  });
  while (parent.children.length > keys.length) parent.lastElementChild.remove();
}

/** Says something to screen readers. */
export function announce(text) {
  setText("announcer", text);
}

/** Asks in the page's own dialog, and resolves to whether the person agreed. */
export function confirmed(question, action, cancel) {
  const dialog = el(
    "dialog.card",
    { "aria-label": question },
    el(
      "form.stack",
      { method: "dialog" },
      el("p", question),
      el("div.row.fill", el("button.button", cancel), el("button.button.danger", { value: "yes" }, action)),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      resolve(dialog.returnValue === "yes");
      dialog.remove();
    });
  });
}
