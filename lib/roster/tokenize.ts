const ASCII_WORD = /[a-z0-9]+/g;
const NON_ASCII_LETTER = /(?![a-z0-9])[\p{L}\p{N}]|[a-z0-9]\p{M}/u;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const UNSPACED_RUN = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+)/u;

/** Overlapping pairs of characters stand in for words: unlike a dictionary, they are the same in every Node. */
function bigrams(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}

function splitUnspaced(word: string): string | string[] {
  if (!UNSPACED_RUN.test(word)) return word;
  return word.split(UNSPACED_RUN).flatMap((part, at) => (at % 2 === 1 ? bigrams(part) : part || []));
}

/** Lower-cased runs of letters and digits. Text in a script without spaces is split too. */
export function tokenize(text: string): string[] {
  const lower = text.toLowerCase();
  if (!NON_ASCII_LETTER.test(lower)) return lower.match(ASCII_WORD) ?? [];
  return (lower.normalize().match(WORD) ?? []).flatMap(splitUnspaced);
}
