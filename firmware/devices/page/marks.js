// A ring round a die that the camera found, with what was read.

export function markOf(die) {
  const mark = document.createElement("div");
  mark.className = `mark ${die.kind}`;
  Object.assign(mark.style, { left: `${die.x * 100}%`, top: `${die.y * 100}%`, width: `${die.size * 175}%` });
  mark.appendChild(document.createElement("b")).textContent = die.kind === "doubt" ? "?" : die.value;
  return mark;
}
