// Placing labelled boxes around a centre, with d3-force.

const GAP = 7;
const TICKS = 200;
const GRID = 6;

/** Give each box (`width`, `height`, `group`) an `x` and a `y`, measured from the centre of the area. */
export function arrange(centre, boxes, width, height) {
  const spare = 0.8; // the room between two groups, in boxes
  const steps = boxes.length + spare * new Set(boxes.map((box) => box.group)).size;
  boxes.forEach((box, n) => {
    const angle = (2 * Math.PI * (n + spare * box.group)) / steps - 0.75 * Math.PI;
    const reach = n % 2 ? 0.47 : 0.31;
    box.x = box.homeX = Math.cos(angle) * reach * (width - 70);
    box.y = box.homeY = Math.sin(angle) * reach * height;
  });
  const all = [Object.assign(centre, { x: 0, y: 0, fx: 0, fy: 0, homeX: 0, homeY: 0 }), ...boxes];
  d3.forceSimulation(all)
    .force("x", d3.forceX((box) => box.homeX).strength(0.1))
    .force("y", d3.forceY((box) => box.homeY).strength(0.05))
    .force("spread", d3.forceManyBody().strength(-25))
    .force("boxes", () => separate(all))
    .force("edges", () => boxes.forEach((box) => confine(box, width, height)))
    .stop()
    .tick(TICKS);
  boxes.forEach((box, n) => moveClear(box, all.slice(0, n + 1), width, height));
  if (all.some((box, n) => !isClear(box, all.slice(0, n)))) stack(centre, boxes, width);
}

function overlap(a, b) {
  return {
    x: (a.width + b.width) / 2 + GAP - Math.abs(a.x - b.x),
    y: (a.height + b.height) / 2 + GAP - Math.abs(a.y - b.y),
  };
}

function isClear(box, others) {
  return others.map((other) => overlap(box, other)).every(({ x, y }) => Math.min(x, y) < GAP - 2);
}

/** d3's own collision force knows only circles. */
function separate(boxes) {
  boxes.forEach((a, n) => {
    for (const b of boxes.slice(n + 1)) {
      const depth = overlap(a, b);
      if (depth.x <= 0 || depth.y <= 0) continue;
      const axis = depth.x < depth.y / 2 ? "x" : "y";
      const push = ((Math.sign(b[axis] - a[axis]) || 1) * depth[axis]) / 2;
      b[axis] += push;
      a[axis] -= push;
    }
  });
}

function confine(box, width, height) {
  const within = (value, room) => Math.max(-room / 2, Math.min(room / 2, value));
  box.x = within(box.x, width - box.width - GAP);
  box.y = within(box.y, height - box.height - GAP);
}

/** Forces can leave a crowd jammed. A box that still covers another takes the nearest free place. */
function moveClear(box, placed, width, height) {
  confine(box, width, height);
  if (isClear(box, placed)) return;
  const [right, bottom] = [(width - box.width) / 2, (height - box.height) / 2];
  let best = { distance: Infinity };
  for (let x = -right; x <= right; x += GRID) {
    for (let y = -bottom; y <= bottom; y += GRID) {
      const distance = Math.hypot(x - box.x, y - box.y);
      if (distance < best.distance && isClear({ ...box, x, y }, placed)) best = { distance, x, y };
    }
  }
  box.x = best.x ?? box.x;
  box.y = best.y ?? box.y;
}

/** The last resort on a narrow screen: two columns, above and below the centre. */
function stack(centre, boxes, width) {
  const step = Math.max(centre.height, ...boxes.map((box) => box.height)) + GAP;
  const above = Math.floor(Math.ceil(boxes.length / 2) / 2);
  boxes.forEach((box, n) => {
    const row = Math.floor(n / 2) - above;
    box.x = (n % 2 ? 1 : -1) * (width / 4);
    box.y = (row < 0 ? row : row + 1) * step;
  });
}
