// A live list of buttons. A line keeps its place once it is drawn, so that no update moves one from under a finger.
import { all } from "../../dom.js";

/** @template Item @typedef {{node: HTMLElement, update?: (item: Item) => void}} Line */

/**
 * Returns what shows the items in `list`. New ones go to the end, and one that has gone stays there, disabled.
 * @template Item
 * @param {HTMLElement} list
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => Line<Item>} build
 */
export function steadyList(list, keyOf, build) {
  /** @type {Map<string, Line<Item>>} */
  const lines = new Map();
  list.replaceChildren();
  /** @param {Item[]} items */
  return (items) => {
    for (const item of items) {
      const line = lines.get(keyOf(item)) ?? build(item);
      if (!lines.has(keyOf(item))) list.append(line.node);
      lines.set(keyOf(item), line);
      line.update?.(item);
    }
    const present = new Set(items.map(keyOf));
    for (const [key, { node }] of lines) {
      node.classList.toggle("gone", !present.has(key));
      for (const control of all(node, "button, input", HTMLElement))
        control.toggleAttribute("disabled", !present.has(key));
    }
  };
}
