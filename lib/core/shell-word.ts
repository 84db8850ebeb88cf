/** Text as one word of a POSIX shell command, whatever it holds. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The same, with no quotes where none are needed: for a command that a person reads. */
export function shellWord(text: string): string {
  return /^[\w@.:/-]+$/.test(text) ? text : shellQuoted(text);
}
