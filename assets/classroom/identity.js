// Twins of components/classroom/homework/identity.py. Handed-in work depends on them.

/** @param {string} typed */
export function plainId(typed) {
  const letters = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return letters.replace(/^0+/, "") || letters.slice(0, 1);
}

/** @type {(assignment: string, id: string, ...more: string[]) => number} CRC-32 */
function checksum(assignment, id, ...more) {
  let sum = -1;
  for (const byte of new TextEncoder().encode([assignment, plainId(id), ...more].join("\n"))) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** @type {(assignment: string, id: string, samples: number) => number} */
export const sampleFor = (assignment, id, samples) => checksum(assignment, id) % samples;

/** @type {(assignment: string, id: string, setting: string, level: string) => string} */
export const checkFor = (...parts) =>
  checksum(...parts)
    .toString(16)
    .padStart(8, "0");
