import type { Part } from './description.ts';

/** A client writes a request, so it may only be allowed more. It reads a response, which may only promise more. */
export type Direction = 'request' | 'response';

/** A schema with its `allOf` folded in. */
interface Shape {
  /** Empty where any type goes. */
  types: string[];
  format: unknown;
  values: unknown[] | undefined;
  properties: Map<string, Part>;
  required: Set<unknown>;
  /** The schemas of an array's items and of a map's values. */
  items: Part;
  mapValues: Part | undefined;
  variants: Part[];
}

const TYPING = ['type', 'properties', 'items', 'enum', 'const', 'allOf', 'oneOf', 'anyOf'];

function membersOf(schema: Part, found: Map<unknown, Part> = new Map<unknown, Part>()): Part[] {
  if (!found.has(schema.value)) {
    found.set(schema.value, schema);
    for (const member of schema.at('allOf').list()) membersOf(member, found);
  }
  return [...found.values()];
}

/** A member that names a property again, only to describe it, leaves its type as it was. */
function propertiesOf(members: Part[]): Map<string, Part> {
  const properties = new Map<string, Part>();
  for (const [name, property] of members.flatMap((member) => member.at('properties').entries())) {
    if (!properties.has(name) || TYPING.some((key) => property.at(key).exists)) properties.set(name, property);
  }
  return properties;
}

function shapeOf(schema: Part): Shape {
  const members = membersOf(schema);
  const first = (key: string): Part | undefined => members.map((member) => member.at(key)).find(({ exists }) => exists);
  const properties = propertiesOf(members);
  const types = [first('type')?.value ?? first('$ref')?.value ?? (properties.size > 0 ? 'object' : [])].flat();
  const nullable = types.length > 0 && first('nullable')?.value === true;
  const values = (first('enum') ?? first('const'))?.value;
  return {
    types: [...types.map(String), ...(nullable ? ['null'] : [])],
    format: first('format')?.value,
    values: values === undefined ? undefined : [values].flat(),
    properties,
    required: new Set(members.flatMap((member) => member.field('required') ?? [])),
    items: first('items') ?? schema.at('items'),
    mapValues: first('additionalProperties'),
    variants: (first('oneOf') ?? first('anyOf'))?.list() ?? [],
  };
}

function fitsIn(narrow: string[], wide: string[]): boolean {
  const allowed = (type: string): boolean => wide.includes(type) || (type === 'integer' && wide.includes('number'));
  return wide.length === 0 || (narrow.length > 0 && narrow.every(allowed));
}

/** A named form is held to its namesake, even if it has come to look like another. */
function counterparts({ reference }: Part, others: Part[]): Part[] {
  const namesakes = others.filter((other) => reference !== undefined && other.reference === reference);
  return namesakes.length > 0 ? namesakes : others;
}

/** Compares the schemas of one direction. A break is a path from the schema, then what happened: `.id was removed`. */
export class SchemaComparison {
  readonly #direction: Direction;
  /** Each pair is compared once, which also ends the walk of a schema that holds itself. */
  readonly #known = new Map<unknown, Map<unknown, string[]>>();

  constructor(direction: Direction) {
    this.#direction = direction;
  }

  breaks(before: Part, after: Part): string[] {
    const known = this.#known.get(before.value) ?? new Map<unknown, string[]>();
    this.#known.set(before.value, known);
    if (!known.has(after.value)) {
      known.set(after.value, []);
      known.set(after.value, this.#compare(before, after).slice(0, MOST_BREAKS));
    }
    return known.get(after.value) ?? [];
  }

  #compare(before: Part, after: Part): string[] {
    const [old, now] = [shapeOf(before), shapeOf(after)];
    if (old.variants.length + now.variants.length > 0) {
      const choices = (shape: Shape, schema: Part): Part[] => (shape.variants.length > 0 ? shape.variants : [schema]);
      const shared = old.variants.length > 0 && now.variants.length > 0 ? this.#properties(old, now) : [];
      return [...shared, ...this.#variants(choices(old, before), choices(now, after))];
    }
    const isRequest = this.#direction === 'request';
    if (!(isRequest ? fitsIn(old.types, now.types) : fitsIn(now.types, old.types))) {
      return [` changed type from ${old.types.join(' or ') || 'any'} to ${now.types.join(' or ') || 'any'}`];
    }
    const inner = (key: 'items' | 'mapValues', step: string): string[] =>
      old[key] && now[key] ? this.breaks(old[key], now[key]).map((text) => step + text) : [];
    return [
      ...(old.format && now.format && old.format !== now.format
        ? [` changed format from ${old.format} to ${now.format}`]
        : []),
      ...(isRequest ? refusedValues(old, now) : []),
      ...this.#properties(old, now),
      ...inner('items', '[]'),
      ...inner('mapValues', '.*'),
    ];
  }

  /** Every old form of a request must still be taken, and every new form of a response must be an old one. */
  #variants(old: Part[], now: Part[]): string[] {
    const attempts =
      this.#direction === 'request'
        ? old.map((before) => counterparts(before, now).map((after) => this.breaks(before, after)))
        : now.map((after) => counterparts(after, old).map((before) => this.breaks(before, after)));
    return attempts.flatMap((each) => each.sort((a, b) => a.length - b.length)[0] ?? []);
  }

  #properties(old: Shape, now: Shape): string[] {
    const isRequest = this.#direction === 'request';
    const travels = (property?: Part): boolean => property?.field(isRequest ? 'readOnly' : 'writeOnly') !== true;
    const changed = [...old.properties].flatMap(([name, before]) => {
      const after = now.properties.get(name);
      if (!travels(before)) return [];
      if (!after || !travels(after)) return `.${name} was removed`;
      if (!isRequest && old.required.has(name) && !now.required.has(name))
        return `.${name} is no longer always present`;
      return this.breaks(before, after).map((text) => `.${name}${text}`);
    });
    const demanded = [...now.required].filter(
      (name) => isRequest && typeof name === 'string' && !old.required.has(name) && travels(now.properties.get(name)),
    );
    return [...changed, ...demanded.map((name) => `.${name} is now required`)];
  }
}

/** Schemas that share parts can have more paths than there is memory for. */
const MOST_BREAKS = 100;

function refusedValues({ values: old }: Shape, { values: now }: Shape): string[] {
  if (!now) return [];
  const accepted = now.map((value) => JSON.stringify(value));
  if (!old) return [` now accepts only ${accepted.join(', ')}`];
  const refused = old.map((value) => JSON.stringify(value)).filter((value) => !accepted.includes(value));
  return refused.map((value) => ` no longer accepts ${value}`);
}
