// What the browser keeps for whoever is signed in: the key, whose it is, and drafts.

const PREFIX = "runwire.";

/**
 * @param {string} name
 * @param {Storage} [area] `sessionStorage` is this tab's alone.
 */
export function stored(name, area = localStorage) {
  return area.getItem(PREFIX + name);
}

/**
 * @param {string} name
 * @param {string | null} value Null removes it.
 * @param {Storage} [area]
 */
export function store(name, value, area = localStorage) {
  if (value === null) area.removeItem(PREFIX + name);
  else area.setItem(PREFIX + name, value);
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

/**
 * @param {string} start
 * @param {Storage} [area]
 */
export function storedNames(start, area = localStorage) {
  const keys = Object.keys(area).filter((key) => key.startsWith(PREFIX + start));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** @param {Storage[]} [areas] */
export function clearStorage(areas = [localStorage, sessionStorage]) {
  for (const area of areas) for (const name of storedNames("", area)) store(name, null, area);
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
