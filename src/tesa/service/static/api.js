// Calls to the service.

import { stored } from "./stored.js";

const PATIENCE_MS = 30_000;
const LONGEST_URL = 4000;

export const apiKey = stored("sessionStorage", "key", "");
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

async function call(url, headers, options = {}) {
  const key = apiKey.get();
  let response;
  try {
    response = await fetch(url, {
      headers: { ...headers, ...(key && { "X-API-Key": key }) },
      signal: AbortSignal.timeout(PATIENCE_MS),
      ...options,
    });
  } catch {
    throw new ApiError(0, "The service did not answer.");
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.status === 401 && key === apiKey.get()) dispatchEvent(new Event("keyneeded"));
  const message = body?.error?.message ?? `Unexpected answer, with status ${response.status}.`;
  throw new ApiError(response.status, message);
}

export const get = (route, parameters = {}, headers = {}) =>
  call(`${endpoint(route)}?${new URLSearchParams(parameters)}`, headers);

export const post = (route, body, headers = {}) =>
  call(endpoint(route), { ...headers, "Content-Type": "application/json" }, { method: "POST", body: JSON.stringify(body) });

/** For a route that takes a query, which may be too long for a URL. Any `changes` to the rules make it a preview. */
export function ask(route, parameters, changes = { add: [], remove: [] }) {
  if (changes.add.length || changes.remove.length) return post(`preview/${route}`, { ...parameters, ...changes });
  return (`${new URLSearchParams(parameters)}`.length > LONGEST_URL ? post : get)(route, parameters);
}
