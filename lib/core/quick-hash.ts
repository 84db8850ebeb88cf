/** A quick 52-bit hash that is never 0: for table keys and cache file names, not for telling whether content changed. */
export function quickHash(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul((high ^ low ^ (high >>> 15)) + at, 0x85ebca6b);
  }
  return (high >>> 12) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) + 1;
}
