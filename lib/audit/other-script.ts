const NOT_LATIN = /(?:(?!\p{sc=Latin})\p{L}){2}/u;

/** Whether a text has words in letters such as Chinese or Cyrillic, where no English cue can be expected. */
export function isInOtherScript(text: string): boolean {
  // The first test spares most runs the compiling of the second.
  return /[^ -~]{2}/.test(text) && NOT_LATIN.test(text);
}
