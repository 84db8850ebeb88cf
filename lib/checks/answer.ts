import type { ValidateFunction } from 'ajv';
import { errorMessage, RegistryError } from '../core/errors.ts';
import { lineAt, withoutBom } from '../core/text.ts';
import { schemaFaults } from '../items/schema-faults.ts';

/** A model often wraps its JSON in a fence or a sentence, and the client frames and indents a subagent's answer. */
function unwrap(text: string): { json: string; offset: number } {
  const start = text.search(/\{\s*"/);
  const fence = text.slice(start).search(/^ *```/m);
  const end = text.lastIndexOf('}', fence === -1 ? Infinity : start + fence);
  return start === -1 || end < start ? { json: text, offset: 0 } : { json: text.slice(start, end + 1), offset: start };
}

/** Parses one of the review loop's files, or throws an error that lists every way in which it breaks its schema. */
export function parseAnswer<T>(raw: string, file: string, validate: ValidateFunction<T>, hint: string): T {
  const text = withoutBom(raw);
  const { json, offset } = unwrap(text);
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch (error) {
    const position = /at position (\d+)/.exec(errorMessage(error))?.[1];
    const line = position === undefined ? undefined : lineAt(text, offset + Number(position));
    throw new RegistryError('bad-review', `this is not valid JSON: ${errorMessage(error)}`, { file, line, hint });
  }
  if (validate(data)) return data;
  const faults = schemaFaults(validate, data).map(({ message, fix }) => `${message}. ${fix}`);
  throw new RegistryError('bad-review', faults.join('\n  '), { file, hint });
}
