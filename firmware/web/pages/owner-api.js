// The owner's page: asking the tray.

import { byId, remembered } from "./dom.js";

export const token = remembered("owner");
let held = token.get();

export function hold(given) {
  held = token.set(given);
}

export function lock(reason) {
  for (const id of ["inside", "door", "leave"]) byId(id).hidden = true;
  for (const part of document.querySelectorAll("#inside > details > div")) part.replaceChildren();
  byId("locked").textContent = reason;
}

// Resolves to the answer, as a file if it is one. Rejects with { error, field }.
export async function ask(action, body = {}) {
  const isFile = body instanceof Blob;
  const headers = { Authorization: `Bearer ${held ?? ""}`, "Content-Type": isFile ? "application/zip" : "application/json" };
  let response, answer;
  try {
    response = await fetch(`api/owner/${action}`, { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
    const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
    const type = response.headers.get("Content-Type");
    answer = response.ok && !type.includes("json") ? new File([await response.blob()], name ?? action, { type }) : await response.json();
  } catch {
    throw { error: response?.status === 413 ? "That is too long." : "The tray cannot be reached. Check the Wi-Fi and try again." };
  }
  if (response.status === 401) lock(answer.error);
  if (!response.ok) throw answer;
  return answer;
}

// Calls `refresh` now, and again for as long as `node` is on the page.
export async function watch(node, pause, refresh) {
  await refresh().catch(() => {});
  setTimeout(function again() {
    if (node.isConnected) document.hidden ? setTimeout(again, pause) : watch(node, pause, refresh);
  }, pause);
}
