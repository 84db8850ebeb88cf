import path from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import YAML from 'yaml';
import { errorMessage } from '../../core/errors.ts';
import { isMap } from '../../core/is-map.ts';
import { Undecided } from '../outcome.ts';

type Load = (file: string) => unknown;

/** Beside a `$ref`, these add to the schema that it names. */
const CONSTRAINTS = ['properties', 'enum', 'const'];
const widened = new WeakMap<object, object>();

/** A reference with constraints of its own, as the `allOf` that means the same. Recursion is found by identity. */
function asAllOf(value: Record<string, unknown>): object | undefined {
  if (!Array.isArray(value.required) && !CONSTRAINTS.some((key) => key in value)) return undefined;
  const { $ref, ...own } = value;
  if (!widened.has(value)) widened.set(value, { ...own, allOf: [{ $ref }] });
  return widened.get(value);
}

/** A place in an OpenAPI description. Stepping from it follows `$ref`, across files too. */
export class Part {
  readonly value: unknown;
  /** The `$ref` that led here. */
  readonly reference: unknown;
  readonly #file: string;
  readonly #load: Load;

  constructor(value: unknown, file: string, load: Load, reference?: unknown) {
    this.value = value;
    this.reference = reference;
    this.#file = file;
    this.#load = load;
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  field(key: string): unknown {
    return isMap(this.value) && Object.hasOwn(this.value, key) ? this.value[key] : undefined;
  }

  at(key: string): Part {
    return this.#follow(this.field(key));
  }

  entries(): [string, Part][] {
    return Object.keys(isMap(this.value) ? this.value : {}).map((key) => [key, this.at(key)]);
  }

  list(): Part[] {
    return Array.isArray(this.value) ? this.value.map((entry) => this.#follow(entry)) : [];
  }

  #follow(start: unknown): Part {
    let [value, file] = [start, this.#file];
    const seen = new Set<unknown>();
    // A reference to a URL stays as it is: nothing is fetched.
    while (isMap(value) && typeof value.$ref === 'string' && !value.$ref.includes('://')) {
      const combined = asAllOf(value);
      if (combined) return new Part(combined, file, this.#load);
      const reference = value.$ref;
      const [target, pointer = ''] = reference.split('#');
      seen.add(value);
      if (target) file = path.posix.join(path.posix.dirname(file), target);
      const keys = pointer.split('/').slice(1).map(unescapeKey);
      value = keys.reduce((parent, key) => Object(parent)[key], this.#load(file));
      if (value === undefined || seen.has(value))
        throw new Undecided(`${this.#file}: $ref ${reference} leads nowhere.`);
    }
    return new Part(value, file, this.#load, Object(start).$ref);
  }
}

function unescapeKey(key: string): string {
  return unescapeUrl(key).replaceAll('~1', '/').replaceAll('~0', '~');
}

/** `read` gives the text of a file on one side of the change. */
export function openDescription(file: string, read: (file: string) => string | undefined): Part {
  const parsed = new Map<string, unknown>();
  const load = (name: string): unknown => {
    if (!parsed.has(name)) parsed.set(name, parse(name, read(name)));
    return parsed.get(name);
  };
  return new Part(load(file), file, load);
}

function parse(file: string, text: string | undefined): unknown {
  if (text === undefined) return undefined;
  try {
    return /\.json$/i.test(file) ? JSON.parse(text) : YAML.parse(text, { merge: true, logLevel: 'error' });
  } catch (error) {
    throw new Undecided(`${file} cannot be parsed: ${errorMessage(error).split('\n')[0]}`);
  }
}
