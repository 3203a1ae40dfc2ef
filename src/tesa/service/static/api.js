// Calls to the service.

import { stored } from "./stored.js";

const PATIENCE_MS = 30_000;
const LONGEST_URL = 4000;
const MOST_TRIES = 8;
const RETRY_MS = 150;

export const apiKey = stored("sessionStorage", "key", "");
export const editKey = stored("sessionStorage", "edit-key", "");
export const hasKey = () => apiKey.get() !== "";

/** Whether it can go in a header. The service would drop a longer one without saying that it is wrong. */
export const canBeKey = (text) => /^[!-~]{1,8000}$/.test(text);

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const endpoint = (route) => new URL(`../${route}`, import.meta.url).href;

// The versions of the graph that have answered, the newest last.
let versions = [];

/** Just after a reload, an old worker may still answer. Then a question is asked again. */
async function fetchNewest(url, options) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    const version = response.headers.get("X-Graph-Version");
    if (!version || url.endsWith("/save")) return response;
    if (tries === MOST_TRIES || !versions.slice(0, -1).includes(version)) {
      versions = [...versions.filter((other) => other !== version), version];
      return response;
    }
    await response.arrayBuffer();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function call(route, query, options = {}) {
  const key = apiKey.get();
  const edit = /^(rules|preview)\//.test(route) && editKey.get();
  const headers = { ...options.headers, ...(key && { "X-API-Key": key }), ...(edit && { "X-Edit-Key": edit }) };
  let response;
  try {
    response = await fetchNewest(endpoint(route) + query, { ...options, headers });
  } catch {
    throw new ApiError(0, "The service did not answer.");
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.status === 401 && key === apiKey.get()) dispatchEvent(new Event("keyneeded"));
  const message = body?.error?.message ?? `Unexpected answer, with status ${response.status}.`;
  throw new ApiError(response.status, message);
}

export const get = (route, parameters = {}) => call(route, `?${new URLSearchParams(parameters)}`);

export const postText = (route, query, body, type) => call(route, query, { method: "POST", body, headers: { "Content-Type": type } });

export const post = (route, body) => postText(route, "", JSON.stringify(body), "application/json");

/** For a route that takes a query, which may be too long for a URL. Any `changes` to the rules make it a preview. */
export function ask(route, parameters, changes = {}) {
  if (Object.values(changes).some((lines) => Object.keys(lines).length)) return post(`preview/${route}`, { ...parameters, ...changes });
  return (`${new URLSearchParams(parameters)}`.length > LONGEST_URL ? post : get)(route, parameters);
}
