// Building a page. Strings only ever become text nodes, never markup.

/** @typedef {Node | string} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Child[]} children */
export const faint = (...children) => element("span", { className: "faint" }, ...children);

/**
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export function table(headings, rows) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {(Child | Child[])[]} */ cells) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
  const body = element("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return element("table", {}, element("thead", {}, row("th", headings)), body);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const whole = (number) => Math.round(number).toLocaleString("en-US");

/** @param {string} name a colour of page.css, such as "faint" */
export const themeColour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * The data that the page was written with: JSON, in gzip, in base 64.
 * @returns {Promise<any>}
 */
export async function pageData() {
  const packed = await fetch(`data:;base64,${byId("data").textContent}`);
  const json = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}
