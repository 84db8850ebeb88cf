import { agent } from './items.ts';

const PROMPT =
  'Read the query plan, find the slow join, propose an index and measure the result on a copy of the data.';

/** Two near twins, `tuner` and `optimizer`, and a `writer` that is like neither, in a folder of agents. */
export function twins(folder: string) {
  return {
    [`${folder}/tuner.md`]: agent('tuner', {}, PROMPT),
    [`${folder}/optimizer.md`]: agent('optimizer', {}, PROMPT),
    [`${folder}/writer.md`]: agent('writer', {}, 'Draft release notes from merged commits.'),
  };
}
