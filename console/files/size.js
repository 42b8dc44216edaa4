// Sizes of files, as people read them.

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const MB = 1_000_000;

/** @param {number} bytes */
export function fileSize(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < MB ? `${threeDigits.format(bytes / 1000)} kB` : `${threeDigits.format(bytes / MB)} MB`;
}
