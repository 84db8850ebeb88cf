import {
  asDoubts,
  type Differences,
  joinDifferences,
  noDifferences,
  type Parameter,
  type PublicName,
} from './names.ts';
import { type Flow, gainsChoices, isCompatible } from './written-types.ts';

/** Where a name is. `flows` is that of its module's types, and `flow` that of the type that the name is in. */
interface Place {
  flows?: Map<string, Flow> | undefined;
  flow?: Flow | undefined;
}

function retyped(
  label: string,
  before: string | undefined,
  after: string | undefined,
  flow: Flow | undefined,
): string[] {
  if (before === undefined || after === undefined || isCompatible(before, after, flow)) return [];
  return [`${label} changes type from ${before} to ${after}`];
}

/** The parameter that now takes what a caller gave for `old`. */
function successorOf(old: Parameter, position: number, now: Parameter[]): Parameter | undefined {
  const rest = (by: Parameter['by']): Parameter | undefined => now.find((each) => each.rest && each.by === by);
  if (old.rest) return rest(old.by);
  const byPosition = now.filter(({ by }) => by !== 'name')[position] ?? rest('position');
  const byName = now.find(({ name, by }) => name === old.name && by !== 'position') ?? rest('name');
  if (old.by !== 'either') return old.by === 'name' ? byName : byPosition;
  return byName === byPosition || (byName?.rest && byPosition?.rest) ? byPosition : undefined;
}

/** Whether `*args` has been spelled out as parameters, or the reverse, so that only the function's body can tell. */
function mayStillTake(old: Parameter, before: Parameter[], after: Parameter[]): boolean {
  const isNew = ({ name }: Parameter): boolean => !before.some((each) => each.name === name);
  return after.some((now) => isNew(now) && Boolean(now.rest) !== Boolean(old.rest));
}

function bareName(label: string): string {
  return /[\w$]*$/.exec(label)?.[0] ?? '';
}

function compareParameters(label: string, before: Parameter[], after: Parameter[]): Differences {
  const found = noDifferences();
  const kept = new Set<Parameter>();
  for (const [position, old] of before.entries()) {
    const now = successorOf(old, position, after);
    if (!now) {
      const list = mayStillTake(old, before, after) ? found.doubts : found.breaks;
      list.push(`${label} no longer takes ${old.name} as it did`);
      continue;
    }
    kept.add(now);
    if (old.optional && !now.optional) found.breaks.push(`${label} now requires ${now.name}`);
    if (now.name !== old.name && old.by === 'position' && after.some(({ name }) => name === old.name)) {
      found.doubts.push(`${label} takes ${old.name} in another place`);
    }
    if (now.name !== old.name || retyped('', old.type, now.type, 'in').length > 0) found.reshaped.push(bareName(label));
    found.doubts.push(...retyped(`${label}: ${old.name}`, old.type, now.type, 'in'));
  }
  const required = after.filter((now) => !kept.has(now) && !now.optional && !now.guarded);
  found.breaks.push(...required.map(({ name }) => `${label} now requires ${name}`));
  const mayNeedMore = after.some((now) => !kept.has(now) && !now.optional);
  if (found.breaks.length > 0 || mayNeedMore) found.reshaped.push(bareName(label));
  return found;
}

function compareSignature(label: string, before: PublicName, after: PublicName, flow: Flow | undefined): Differences {
  // The result of a function goes to its caller, unless the function is one that a caller supplies.
  const flowOfType = before.parameters ? (flow === 'in' ? undefined : 'out') : flow;
  // An optional property could be undefined before its type said so.
  const isSpelledOut =
    before.required === false && !before.type?.includes('=>') && after.type === `${before.type} | undefined`;
  // A new choice is an addition, as a new member of an enum is, unless callers are known only to receive it.
  const isExtended = before.isType && flow !== 'out' && gainsChoices(before.type ?? '', after.type ?? '');
  const parts = [
    {
      ...noDifferences(),
      doubts: isSpelledOut || isExtended ? [] : retyped(label, before.type, after.type, flowOfType),
    },
  ];
  if (before.parameters && after.parameters) {
    const found = compareParameters(label, before.parameters, after.parameters);
    parts.push(before.loose || after.loose ? asDoubts(found) : found);
  }
  return joinDifferences(parts);
}

/** A call that fitted one of the old overloads takes whichever of the new ones serves it best. */
function compareOverloads(label: string, before: PublicName, after: PublicName, flow: Flow | undefined): Differences[] {
  return (before.overloads ?? [before]).flatMap((old) =>
    (after.overloads ?? [after])
      .map((now) => compareSignature(label, old, now, flow))
      .sort((a, b) => a.breaks.length - b.breaks.length || a.doubts.length - b.doubts.length)
      .slice(0, 1),
  );
}

function compareUse(label: string, { use: before }: PublicName, { use: after }: PublicName): Differences {
  const found = noDifferences();
  if (!before || !after || before === after) return found;
  if (before === 'call') found.doubts.push(`${label} was a method, and is now a property`);
  else if (after === 'call') found.doubts.push(`${label} was a property, and is now a method`);
  else if (after === 'read') found.breaks.push(`${label} can no longer be assigned`);
  return found;
}

function compareName(label: string, before: PublicName, after: PublicName, { flows, flow }: Place): Differences {
  const parts = [compareUse(label, before, after), ...compareOverloads(label, before, after, flow)];
  if (after.required && !before.required && flow !== 'out')
    parts.push({ ...noDifferences(), doubts: [`${label} is now required`] });
  if (before.members) parts.push(compareMembers(`${label}.`, before, after, { flows, flow }));
  return joinDifferences(parts);
}

/** What a caller of the members of `before`, a module or a class, meets in `after`. `prefix` leads each name. */
export function compareMembers(prefix: string, before: PublicName, after: PublicName, place: Place = {}): Differences {
  const found = noDifferences();
  const parts = [found];
  for (const [name, old] of before.members ?? []) {
    if (old.standing === 'internal') continue;
    const now = after.members?.get(name);
    if (now) {
      const flow = old.isType ? place.flows?.get(name.replace(/[()]/g, '')) : place.flow;
      const inner = compareName(prefix + name, old, now, { ...place, flow });
      parts.push(old.standing ? asDoubts(inner) : inner);
    } else if (after.open || !after.members) found.doubts.push(`${prefix}${name} is no longer declared there`);
    else found[old.standing ? 'doubts' : 'breaks'].push(`${prefix}${name} is removed`);
  }
  if (before.open && before.members && after.members && !after.open) {
    found.doubts.push(`${prefix}the names that were inherited, computed or passed on may be gone`);
  }
  for (const [name, now] of after.members ?? []) {
    if (before.members?.has(name) || now.standing) continue;
    found.added.push(prefix + name);
    // A caller only receives a value of a type that flows out, and so has none to complete.
    if (now.required && place.flow !== 'out') found.doubts.push(`${prefix}${name} is new, and required`);
  }
  return joinDifferences(parts);
}
