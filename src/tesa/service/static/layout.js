// Placing labelled boxes around a centre, with d3-force.

const GAP = 7;
const TICKS = 200;
const SETTLING_PASSES = 300;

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
  const settle = () => {
    const moved = separate(all);
    for (const box of boxes) confine(box, width, height);
    return moved;
  };
  d3.forceSimulation(all)
    .force("x", d3.forceX((box) => box.homeX).strength(0.1))
    .force("y", d3.forceY((box) => box.homeY).strength(0.05))
    .force("spread", d3.forceManyBody().strength(-25))
    .force("boxes", settle)
    .stop()
    .tick(TICKS);
  for (let pass = 0; pass < SETTLING_PASSES && settle(); pass++);
}

/** d3's own collision force knows only circles. */
function separate(boxes) {
  let moved = false;
  boxes.forEach((a, n) => {
    for (const b of boxes.slice(n + 1)) {
      const x = (a.width + b.width) / 2 + GAP - Math.abs(a.x - b.x);
      const y = (a.height + b.height) / 2 + GAP - Math.abs(a.y - b.y);
      if (x < 0.5 || y < 0.5) continue;
      const [axis, overlap] = x < y / 2 ? ["x", x] : ["y", y];
      const push = ((Math.sign(b[axis] - a[axis]) || 1) * overlap) / 2;
      b[axis] += push;
      if (a.fx == null) a[axis] -= push;
      moved = true;
    }
  });
  return moved;
}

function confine(box, width, height) {
  const within = (value, room) => Math.max(-room / 2, Math.min(room / 2, value));
  box.x = within(box.x, width - box.width - GAP);
  box.y = within(box.y, height - box.height - GAP);
}
