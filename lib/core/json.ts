/** For a file of our own that can be made again: what does not parse counts as absent. A failed read is still thrown. */
export function parseOrNothing<T>(bytes: Buffer | undefined): T | undefined {
  try {
    return (bytes && JSON.parse(bytes.toString())) ?? undefined;
  } catch {
    return undefined;
  }
}
