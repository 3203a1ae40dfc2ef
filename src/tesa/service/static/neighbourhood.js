// A term's neighbours as a graph of links, coloured by group.

import { get } from "./api.js";
import { html, note, svg } from "./dom.js";
import { arrange } from "./layout.js";
import { sourceName } from "./sources.js";
import { current, link, newQuery } from "./state.js";

const HUES = [220, 160, 32, 285, 350, 190, 85, 255];
const HINT = "Choose a term to move to it. Thicker lines are stronger links; dashed ones are only related.";

let resizing;

export async function drawNeighbourhood(term) {
  const { groups } = await get("groups", { term, limit: innerWidth < 640 ? 14 : 26 }).catch((error) => {
    if (error.status === 404) return { groups: [] };
    throw error;
  });
  if (!groups.length) return [note(`The graph has no neighbours for “${term}”.`)];

  const caption = html("p", { class: "quiet caption" }, HINT);
  const centre = { link: html("strong", { class: "node centre" }, term) };
  const nodes = groups.flatMap(({ terms }, group) => terms.map((edge) => neighbour(edge, group, caption)));
  const lines = svg("svg", { "aria-hidden": "true" }, nodes.map((node) => node.line));
  const area = html(
    "div",
    { class: "graph", role: "group", "aria-label": `Neighbours of ${term}` },
    lines,
    [centre, ...nodes].map((node) => node.link),
  );
  resizing?.disconnect();
  resizing = new ResizeObserver(() => place(area, lines, centre, nodes));
  resizing.observe(area);

  const legend = html(
    "p",
    { class: "chips legend" },
    html("span", { class: "label" }, "Groups"),
    groups.map(({ label }, group) => coloured(html("span", { class: "group" }, label), group)),
  );
  const search = term !== current().q && link(newQuery(term), { class: "corner search-it" }, "Expand this term");
  return [search, area, legend, caption];
}

function coloured(element, group) {
  element.style.setProperty("--hue", HUES[group % HUES.length]);
  return element;
}

function neighbour({ term, weight, relation, sources, sense }, group, caption) {
  const line = svg("line", { class: relation, "stroke-width": 0.5 + 3.5 * Math.sqrt(weight) });
  const facts = `${relation}, weight ${weight.toFixed(2)}, from ${Object.keys(sources).map(sourceName).join(", ")}`;
  const point = (on) => () => {
    line.classList.toggle("pointed", on);
    caption.textContent = on ? `${term}: ${facts}` : HINT;
  };
  const label = link(
    { term },
    {
      class: "node",
      title: [term, facts, sense].filter(Boolean).join("\n"),
      onmouseenter: point(true),
      onfocus: point(true),
      onmouseleave: point(false),
      onblur: point(false),
    },
    term,
  );
  return { group, link: coloured(label, group), line: coloured(line, group) };
}

function place(area, lines, centre, nodes) {
  const { clientWidth: width, clientHeight: height } = area;
  if (!width) return;
  const all = [centre, ...nodes];
  for (const node of all) Object.assign(node, { width: node.link.offsetWidth, height: node.link.offsetHeight });
  arrange(centre, nodes, width, height);
  lines.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
  for (const node of all) {
    node.link.style.left = `${Math.round(node.x + (width - node.width) / 2)}px`;
    node.link.style.top = `${Math.round(node.y + (height - node.height) / 2)}px`;
    node.line?.setAttribute("x2", node.x);
    node.line?.setAttribute("y2", node.y);
  }
}
