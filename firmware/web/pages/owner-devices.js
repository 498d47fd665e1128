// The owner's page: a tablet as the console, and a phone as the camera.

import { fill, html } from "./dom.js";
import { aside, form } from "./forms.js";
import { ask, watch } from "./owner-api.js";

const USES = { tablet: "A tablet as the display and buttons", phone: "A phone as the camera" };

function code({ url, qr }) {
  const src = URL.createObjectURL(new Blob([qr], { type: "image/svg+xml" }));
  const picture = Object.assign(html("img", { src, alt: "QR code" }), { onload: () => URL.revokeObjectURL(src) });
  return [picture, aside("Scan this with it within 10 minutes, or ", html("a", { href: url }, "use this device"), ".")];
}

export async function devices() {
  const counts = {};
  const count = ({ paired }) => Object.entries(counts).forEach(([device, line]) => fill(line, `Paired: ${paired[device] || "none"}`));

  const parts = Object.entries(USES).map(([device, use]) => {
    const offer = html("div", { class: "stack" });
    counts[device] = aside();
    const pair = async () => void fill(offer, code(await ask("devices", { pair: device })));
    async function forget() {
      count(await ask("devices", { forget: device }));
      fill(offer);
      return "Unpaired.";
    }
    return [html("h2", {}, use), counts[device], form([], `Pair a ${device}`, pair), offer, form([], `Unpair every ${device}`, forget, "plain")];
  });
  await watch(counts.tablet, 3000, async () => count(await ask("devices")));
  return parts;
}
