// Calls to the service.

const PATIENCE_MS = 30_000;

let key = "";
try {
  key = sessionStorage.getItem("tesa-key") ?? "";
} catch {
  // A browser may forbid storage. The key then lasts until the page is left.
}

export const hasKey = () => key !== "";

export function setKey(value) {
  key = value;
  try {
    sessionStorage.setItem("tesa-key", value);
  } catch {
    // As above.
  }
}

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const endpoint = (route) => new URL(`../${route}`, import.meta.url).href;

export async function get(route, parameters = {}) {
  let response;
  try {
    response = await fetch(`${endpoint(route)}?${new URLSearchParams(parameters)}`, {
      headers: key ? { "X-API-Key": key } : {},
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch {
    throw new ApiError(0, "The service did not answer.");
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.status === 401) dispatchEvent(new Event("keyneeded"));
  const message = body?.error?.message ?? `Unexpected answer, with status ${response.status}.`;
  throw new ApiError(response.status, message);
}
