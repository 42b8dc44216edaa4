// Instants as a browser's boxes for dates and times hold them.

/** As in "2030-05-17T09:00", on the reader's clock. Empty for what is no time. @param {string} timestamp */
export function localDateTime(timestamp) {
  const date = new Date(timestamp);
  date.setUTCMinutes(date.getUTCMinutes() - date.getTimezoneOffset());
  return date.toJSON()?.slice(0, 16) ?? "";
}
