// What the browser keeps for whoever is signed in: the key, whose it is, and drafts.

const PREFIX = "runwire.";

/** @param {string} name */
export function stored(name) {
  return localStorage.getItem(PREFIX + name);
}

/**
 * @param {string} name
 * @param {string | null} value Null removes it.
 */
export function store(name, value) {
  if (value === null) localStorage.removeItem(PREFIX + name);
  else localStorage.setItem(PREFIX + name, value);
}

export function clearStorage() {
  for (const name of Object.keys(localStorage)) if (name.startsWith(PREFIX)) localStorage.removeItem(name);
}
