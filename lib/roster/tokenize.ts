const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const UNSPACED_RUN = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+)/u;

/** Overlapping pairs of characters stand in for words: unlike a dictionary, they are the same in every Node. */
function bigrams(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}

function splitUnspaced(word: string): string[] {
  // Compiling the pattern takes milliseconds, and a Latin word has no need of it.
  if (/^[0-\u02af]+$/.test(word)) return [word];
  return word.split(UNSPACED_RUN).flatMap((part, at) => (at % 2 === 1 ? bigrams(part) : part || []));
}

/** Lower-cased runs of letters and digits. Text in a script without spaces is split too. */
export function tokenize(text: string): string[] {
  return (text.toLowerCase().normalize().match(WORD) ?? []).flatMap(splitUnspaced);
}
