import { fill, last, number, svg } from "./dom.js";
import { die } from "./parts.js";

const SMALLEST_NAME = 0.65; // em

// Returns a function that takes a painter. The chart is painted at its real size, so its text is never stretched.
export function chartIn(holder) {
  let paint;
  function repaint() {
    const { clientWidth: width, clientHeight: height } = holder;
    if (!paint || !width) return;
    const { label, parts } = paint(width, height, parseFloat(getComputedStyle(holder).fontSize));
    fill(holder, svg("svg", { width, height, role: "img", "aria-label": label }, parts));
  }
  new ResizeObserver(repaint).observe(holder);
  return (painter) => {
    paint = painter;
    repaint();
  };
}

// Round whole numbers that span low to high in about four steps.
function ticks(low, high) {
  const rough = Math.max(1, (high - low) / 4);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((times) => unit * times >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first) + 1;
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

const scale = (from, to, start, end) => (value) => start + ((end - start) * (value - from)) / (to - from || 1);

const grid = (levels, y, left, right, label) =>
  levels.flatMap((level) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(level), y2: y(level) }),
    svg("text", { x: left - 6, y: y(level), "text-anchor": "end" }, label(level)),
  ]);

// Each player's total at the start, and after each round that they have played.
function totals(game) {
  const start = game.sheet.length ? game.sheet[0][1] - 1 : 0;
  const end = game.sheet.length ? last(game.sheet)[1] : start;
  return game.players.map((player, seat) => {
    const own = game.sheet.filter((line) => line[0] === seat);
    const after = new Map(own.map(([, round, , total]) => [round, total]));
    const points = [[start, own.length ? own[0][3] - own[0][2] : player.score]];
    for (let round = start + 1; round <= end; round++) {
      if (after.has(round) || round < end || game.status === "over") {
        points.push([round, after.has(round) ? after.get(round) : last(points)[1]]);
      }
    }
    return points;
  });
}

// A name that is longer than the room for it is set smaller, and cut only where it could not be read.
function fittedTo(room, name) {
  const most = Math.floor(room / SMALLEST_NAME);
  const letters = [...name].length > most ? [...[...name].slice(0, most - 1), "…"] : [...name];
  return { letters, size: Math.min(1, room / letters.length) };
}

export const race = (game) => (width, height, em) => {
  const lines = totals(game);
  const all = lines.flat();
  const levels = ticks(Math.min(...all.map((point) => point[1])), Math.max(...all.map((point) => point[1])));
  const [first, final] = [all[0][0], Math.max(all[0][0] + 1, ...all.map((point) => point[0]))];
  const room = Math.max(8, Math.floor(width / em / 3) + 2);
  const names = game.players.map(({ name }) => fittedTo(room, name));
  const left = 0.6 * em * Math.max(...levels.map((level) => number(level).length)) + 8;
  const right = width - em * (1 + 0.62 * Math.max(3, ...names.map(({ letters, size }) => letters.length * size)));
  const bottom = height - 1.7 * em;
  const x = scale(first, final, left, right);
  const y = scale(levels[0], last(levels), bottom, 0.7 * em);

  // A name at the end of each line, moved apart where they would collide.
  const ends = lines.map((points, seat) => ({ seat, y: y(last(points)[1]) })).sort((a, b) => a.y - b.y);
  ends.forEach((end, i) => (end.y = Math.max(end.y, i ? ends[i - 1].y + 1.1 * em : 0)));
  ends.reverse().forEach((end, i) => (end.y = Math.min(end.y, i ? ends[i - 1].y - 1.1 * em : bottom)));

  const paths = ends.map(({ seat, y: nameY }) => {
    const points = lines[seat].map(([round, total]) => [x(round), y(total)]);
    const [cx, cy] = last(points);
    return svg(
      "g",
      { class: `runner seat-${seat}` },
      svg("polyline", { points: points.join(" ") }),
      svg("line", { x1: cx, y1: cy, x2: right + 0.7 * em, y2: nameY }),
      svg("circle", { cx, cy, r: 0.25 * em }),
      svg("text", { x: right + 0.9 * em, y: nameY, "font-size": em * names[seat].size }, names[seat].letters.join("")),
    );
  });
  const rounds = ticks(first, final).filter((round) => round > first && round <= final);
  const axis = rounds.map((round, i) =>
    svg("text", { x: x(round), y: height - 0.6 * em, "text-anchor": i ? "middle" : "end" }, i ? round : `${game.round_name} ${round}`),
  );
  const label = `Totals round by round, ending at ${game.players.map((p) => `${p.name} ${p.score}`).join(", ")}`;
  return { label, parts: [...grid(levels, y, left, right, number), ...axis, ...paths] };
};

export const faceShares = (faces) => (width, height, em) => {
  // Intervals after a few throws span everything; the scale follows the bars, and clips those.
  const levels = ticks(0, 100 * Math.max(0.2, ...faces.map((face) => Math.min(face.high, face.share + 0.2))));
  const [left, right, bottom] = [3 * em, width - 2.4 * em, height - 2.8 * em];
  const percent = scale(0, last(levels), bottom, 0.7 * em);
  const y = (share) => percent(Math.min(100 * share, last(levels)));
  const column = (right - left) / faces.length;
  const bars = faces.map(({ face, share, low, high, suspect }, i) => {
    const [x, cap] = [left + column * (i + 0.5), column / 8];
    const whisker = `M${x - cap} ${y(high)}h${2 * cap}M${x} ${y(high)}V${y(low)}M${x - cap} ${y(low)}h${2 * cap}`;
    return svg(
      "g",
      { class: suspect ? "bar suspect" : "bar" },
      svg("rect", { x: x - 0.3 * column, y: y(share), width: 0.6 * column, height: bottom - y(share) }),
      svg("path", { d: whisker }),
      suspect && svg("text", { x, y: bottom - em, "text-anchor": "middle" }, "!"),
      die(face, { x: x - em, y: bottom + 0.5 * em, width: 2 * em, height: 2 * em }),
    );
  });
  const fair = [
    svg("line", { class: "fair", x1: left, x2: right, y1: y(1 / 6), y2: y(1 / 6) }),
    svg("text", { class: "fair", x: right + 6, y: y(1 / 6) }, "fair"),
  ];
  const label = "Each face’s share with its interval, against a line at one in six. The table below has the figures.";
  return { label, parts: [...grid(levels, percent, left, right, (level) => `${level}%`), ...bars, ...fair] };
};
