// What the browser keeps for whoever is signed in: the key, whose it is, and drafts.

const PREFIX = "runwire.";
/** These belong to the sign-in, and so are the same inside every tenant. */
const UNSCOPED = ["key", "caller"];

let scope = "";

/** Keeps what the operator types inside a tenant apart from what they type elsewhere. @param {string | null} tenant */
export function scopeStorage(tenant) {
  scope = tenant ? `tenants/${encodeURIComponent(tenant)}/` : "";
}

/** @param {string} name */
function keyOf(name) {
  return PREFIX + (UNSCOPED.includes(name) ? "" : scope) + name;
}

/**
 * @param {string} name
 * @param {Storage} [area] `sessionStorage` is this tab's alone.
 */
export function stored(name, area = localStorage) {
  return area.getItem(keyOf(name));
}

/**
 * @param {string} name
 * @param {string | null} value Null removes it.
 * @param {Storage} [area]
 */
export function store(name, value, area = localStorage) {
  if (value === null) area.removeItem(keyOf(name));
  else area.setItem(keyOf(name), value);
}

/**
 * For what the page can work without. If the storage is full, the older value goes, since it would pass for this one.
 * @param {string} name
 * @param {string} value
 * @param {Storage} [area]
 */
export function storeIfRoom(name, value, area = localStorage) {
  try {
    store(name, value, area);
  } catch {
    store(name, null, area);
  }
}

/** @param {string} start */
export function storedNames(start) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + scope + start));
  return keys.map((key) => key.slice((PREFIX + scope).length));
}

/** Removes what was kept inside any tenant too. @param {Storage[]} [areas] */
export function clearStorage(areas = [localStorage, sessionStorage]) {
  for (const area of areas)
    for (const key of Object.keys(area)) if (key.startsWith(PREFIX)) area.removeItem(key);
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
