// V8 finds a literal with `memchr`, ten or twenty times faster than any pattern goes through a text, so long as the
// literal starts with a character that is not common. These let a search of every byte of a source go at that speed.

export function includesAny(text: string, words: readonly string[]): boolean {
  return words.some((word) => text.includes(word));
}

/** The first match of `pattern`, which has the `y` flag, at a place where `anchor` starts. */
export function firstMatchAt(
  text: string,
  anchor: string,
  pattern: RegExp,
  from: number = 0,
): RegExpExecArray | undefined {
  for (let at = text.indexOf(anchor, from); at !== -1; at = text.indexOf(anchor, at + 1)) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return match;
  }
  return undefined;
}

export function matchesAt(text: string, anchor: string, pattern: RegExp): boolean {
  return firstMatchAt(text, anchor, pattern) !== undefined;
}

/** What `matchAll` finds, for a pattern that starts with `anchor`. */
export function allMatchesAt(text: string, anchor: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = firstMatchAt(text, anchor, pattern); match; ) {
    matches.push(match);
    match = firstMatchAt(text, anchor, pattern, match.index + match[0].length);
  }
  return matches;
}
