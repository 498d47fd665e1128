// Elements are built here and never from HTML text, so a name can only ever be text.
// All but the owner's scripts run on TVs, and keep to Chromium 79.

export const byId = (id) => document.getElementById(id);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, ...children);
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(node, ...children) {
  node.textContent = "";
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

export const last = (list) => list[list.length - 1];

// Isolated, so that a right-to-left name does not reorder the words round it.
export const named = (name) => html("bdi", {}, name);

export const number = (value, digits = 0) =>
  (value || 0).toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }).replace("-", "−");

// With only the decimals that it needs.
export const points = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

export const counted = (count, word) => `${number(count)} ${word}${count === 1 ? "" : "s"}`;

export const signed = (value, digits = 0) => (value > 0 ? "+" : "") + number(value, digits);

export function table(headings, rows) {
  const head = html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, rows));
}

export const row = (attributes, heading, ...cells) =>
  html("tr", attributes, html("th", { scope: "row" }, heading), cells.map((cell) => html("td", {}, cell)));

// What a QR code put after the #. It is taken out of the address, so that sharing the page does not share it.
export function takeFragment() {
  const fragment = location.hash.slice(1);
  if (fragment) history.replaceState(null, "", location.pathname);
  return fragment;
}

// A value that outlasts a reload of this tab, or in "localStorage" the tab itself, where the browser allows that.
export function remembered(key, storage = "sessionStorage") {
  function quietly(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }
  return {
    get: () => quietly(() => JSON.parse(window[storage].getItem(key))),
    set(value) {
      quietly(() => window[storage].setItem(key, JSON.stringify(value)));
      return value;
    },
  };
}
