// What the browser keeps for this page. Each path has its own, as one origin may serve several catalogues.

const BASE = new URL("..", import.meta.url).pathname;

/** `area` is "sessionStorage" or "localStorage". Where a browser forbids it, a value lasts until the page is left. */
export function stored(area, name, usual) {
  const key = `tesa:${BASE}:${name}`;
  let unstored;
  return {
    get() {
      try {
        return unstored ?? JSON.parse(window[area].getItem(key)) ?? usual;
      } catch {
        return usual;
      }
    },
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        unstored = undefined;
      } catch {
        unstored = value;
      }
    },
  };
}
