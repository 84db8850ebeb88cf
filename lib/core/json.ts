/** For where JSON that is absent or does not parse is no error, such as a file of our own that can be made again. */
export function parseOrNothing<T>(content: Buffer | string | undefined): T | undefined {
  if (content === undefined) return undefined;
  try {
    return JSON.parse(content.toString()) ?? undefined;
  } catch {
    return undefined;
  }
}

/** JSON as every file of ours is saved. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
