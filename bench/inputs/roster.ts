import fs from 'fs-extra';
import { descriptionOf } from '../../lib/items/fields.ts';
import { readCatalogue } from '../../lib/sources/read-catalogue.ts';

export interface Prompt {
  description: string;
  body: string;
}

const VOCABULARY = 20_000;
const TOPICS = 60;

function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Common words are short, as in English. */
function wordOf(rank: number): string {
  return [...rank.toString(16)]
    .map((digit) => `${'bcdfghklmnprstvz'[Number.parseInt(digit, 16)]}${'aeiou'[rank % 5]}`)
    .join('');
}

/** About 7 KB, like a public agent: words by Zipf's law, a third of them from its topic. Every 20th has a near twin. */
export function madeUp(index: number): Prompt {
  const original = index % 20 === 1 ? index - 1 : index;
  const random = seeded(original + 1);
  const word = (): string => {
    const rank = Math.floor(VOCABULARY ** random());
    return wordOf(random() < 1 / 3 ? rank + 300 * (1 + (original % TOPICS)) : rank);
  };
  const sentence = (length: number): string => Array.from({ length }, word).join(' ');
  const lines = Array.from({ length: 110 }, () => `- ${sentence(10)}.`);
  return { description: `Use when ${sentence(25)}.`, body: lines.slice(original === index ? 0 : 15).join('\n') };
}

/** Writes agents `agent-0`, `agent-1`, ... to a folder: made up, or those of a collection, over and over. */
export function writeRoster(folder: string, count: number, collection?: string): Prompt[] {
  const real = (collection ? readCatalogue(collection).items : []).filter(({ kind }) => kind === 'agent');
  return Array.from({ length: count }, (_, index) => {
    const item = real[index % real.length];
    const prompt = item ? { description: descriptionOf(item), body: item.document.body } : madeUp(index);
    const fields = `name: agent-${index}\ndescription: ${JSON.stringify(prompt.description)}\ntools: Read`;
    fs.outputFileSync(`${folder}/agent-${index}.md`, `---\n${fields}\n---\n\n${prompt.body}\n`);
    return prompt;
  });
}
