// Where a tenant is, in the API and in the console.

/** @param {string} name */
export function tenantPath(name) {
  return `tenants/${encodeURIComponent(name)}`;
}

/** @param {string} name */
export function tenantUrl(name) {
  return `#/${tenantPath(name)}`;
}

/** The console, acting inside a tenant. @param {string} name */
export function insideUrl(name) {
  return `?${new URLSearchParams({ tenant: name })}#/`;
}
