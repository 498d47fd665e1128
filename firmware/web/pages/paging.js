// A TV cannot be scrolled, so pages that do not fit on it rotate. Anyone who can scroll gets it all at once.

import { fill, html, last } from "./dom.js";

const TURN = 10000; // milliseconds
const LEFT_ALONE = 120000;
const large = matchMedia("(min-width: 60rem) and (min-height: 33rem)"); // as in tv.css
const layouts = [];
let scrolled = null; // a timer, for as long as someone is reading by hand

// Returns a function that shows or hides pieces. A section or a table goes with the last of its pieces.
function switchFor(box, pieces) {
  const groups = [...box.querySelectorAll("section, table")].filter((group) => !pieces.includes(group));
  const members = groups.map((group) => pieces.filter((piece) => group.contains(piece)));
  const isAway = (piece) => piece.classList.contains("away");
  return (some, shown) => {
    some.forEach((piece) => piece.classList.toggle("away", !shown));
    groups.forEach((group, at) => group.classList.toggle("away", members[at].length > 0 && members[at].every(isAway)));
  };
}

// In order, as many whole pieces to a page as the box holds.
function pagesOf(box, pieces, show, most) {
  const pages = [[]];
  show(pieces, false);
  for (const piece of pieces) {
    show([piece], true);
    if (box.scrollHeight > box.clientHeight && last(pages).length > 0) {
      show(last(pages), false);
      if (pages.length === most) break;
      pages.push([]);
    }
    last(pages).push(piece);
  }
  return pages;
}

// Games in play come round again after each page of anything else.
function inTurn(pages) {
  const live = pages.filter((page) => page.some((piece) => piece.matches(".live")));
  const others = pages.filter((page) => !live.includes(page));
  return others.length > 0 ? others.flatMap((page) => [...live, page]) : live;
}

// Shows the pieces of `box` that match `selector` a page at a time, and no more than `most` pages of them.
export function rotatePages(box, selector, most = Infinity) {
  const counter = html("p", { class: "turns quiet", "aria-hidden": true });
  box.after(counter);
  let turn = 0;
  function layOut() {
    const pieces = [...box.querySelectorAll(selector)];
    const show = switchFor(box, pieces);
    const pages = rotating() ? pagesOf(box, pieces, show, most) : [pieces];
    const order = inTurn(pages);
    const shown = order[turn % order.length];
    show(pieces.filter((piece) => !shown.includes(piece)), false);
    show(shown, true);
    fill(counter, pages.length > 1 && `${pages.indexOf(shown) + 1} of ${pages.length}`);
  }
  new MutationObserver(layOut).observe(box, { childList: true, subtree: true });
  new ResizeObserver(() => requestAnimationFrame(layOut)).observe(box);
  setInterval(() => layOut(++turn), TURN);
  layouts.push(layOut);
}

// Whether pages rotate, as they do on a large screen that nobody has scrolled.
export const rotating = () => large.matches && !scrolled;

export function onRotating(changed) {
  layouts.unshift(changed);
  addEventListener("resize", () => large.matches && changed());
  large.addListener(changed);
}

function readByHand(timer) {
  const changed = Boolean(scrolled) !== Boolean(timer);
  clearTimeout(scrolled);
  scrolled = timer;
  document.body.classList.toggle("by-hand", Boolean(timer));
  if (changed) layouts.forEach((layOut) => layOut());
}

for (const event of ["wheel", "touchmove", "keydown"]) {
  addEventListener(event, () => readByHand(setTimeout(readByHand, LEFT_ALONE, null)), { passive: true });
}
