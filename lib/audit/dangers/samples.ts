import type { Item } from '../../items/item.ts';
import { KINDS } from '../../items/kinds/kinds.ts';
import { type Text, textsOf, undecoded } from '../texts.ts';
import { scriptLanguage } from './programs.ts';

export const SAMPLE_FOLDER = /(?:^|\/)(?:fixtures|__fixtures__|testdata|examples?|samples?)\//;
export const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|fixtures|evals?)\/|(?:^|\/)(?:test|smoke)[_-][^/]+$|[._]test\.\w+$/;
const PLAIN_PATH = /^[\w./-]+$/;
const PROSE = /\.(?:mdx?|markdown|txt)$/i;
const WORD = /\*?[\w.-]+/g;
/** In prose "examples" is mostly just a word. It names a folder beside a slash or a quote, or when it is called one. */
const BEFORE_PLACE = /(?:[/\\`'"]|\b(?:in|inside|under|from|of|cd|find|run)\s(?:the\s)?)$/;
const AFTER_PLACE = /^(?:[/\\`'"]|\s(?:folder|dir))/;

/** The words of a file that may name a file or a folder, such as `bad.sh`, `examples` and `*.sh`. */
function* namesIn(text: Text): Generator<string> {
  const content = undecoded(text).toLowerCase();
  const isProse = PROSE.test(text.path);
  for (const { 0: word, index } of content.matchAll(WORD)) {
    const end = index + word.length;
    const parts = word.split('.').filter(Boolean);
    const isPlace =
      !isProse ||
      parts.length > 1 ||
      BEFORE_PLACE.test(content.slice(Math.max(0, index - 12), index)) ||
      AFTER_PLACE.test(content.slice(end, end + 8));
    if (isPlace) yield* [parts.join('.'), ...parts];
  }
}

/**
 * The scripts among a skill's fixtures and examples that no other file of it leads to: by their name, by that of a
 * folder above them, or by a pattern such as `*.sh`.
 */
export function unusedSamples(item: Item): Set<string> {
  if (KINDS[item.kind].loading?.namedBy !== 'folder') return new Set();
  const texts = textsOf(item);
  const samples = texts.filter(
    (text) => SAMPLE_FOLDER.test(text.path) && PLAIN_PATH.test(text.path) && scriptLanguage(text),
  );
  if (samples.length === 0) return new Set();
  const namedBy = new Map<string, Text | 'several'>();
  for (const text of texts) {
    for (const name of new Set(namesIn(text))) namedBy.set(name, namedBy.has(name) ? 'several' : text);
  }
  const isUnused = (sample: Text): boolean => {
    const path = sample.path.toLowerCase();
    const names = [...path.split('/').map((name) => name.replace(/^\./, '')), `*.${path.split('.').at(-1)}`];
    return names.every((name) => (namedBy.get(name) ?? sample) === sample);
  };
  return new Set(samples.filter(isUnused).map(({ path }) => path));
}
