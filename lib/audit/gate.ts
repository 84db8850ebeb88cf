import { groupBy } from '../core/lists.ts';
import type { AuditSettings } from '../generated/manifest.ts';
import type { Finding } from '../generated/output/finding.ts';
import { Document } from '../items/document.ts';
import type { Item, ItemFile } from '../items/item.ts';
import { enabledRules } from './engine.ts';
import { byLocation, toFinding } from './finding.ts';
import { loadRules } from './presets.ts';
import type { Context, Rule, SetProblem } from './rule.ts';
import { waiverFor } from './severity.ts';

export { ruleIds } from './presets.ts';
export { canAllow, isFailure } from './severity.ts';

/** One item on its way into a scope. */
export interface Candidate {
  /** As it is in its source. */
  item: Item;
  /** The behaviors and criteria injected into it. */
  parts: readonly Item[];
  /** The exact bytes that would land, as items. An unchanged item is the same object as `item`. */
  landed: readonly Item[];
  /** Other bytes that would land, such as reference docs. Only the security rules read them. */
  texts: readonly ItemFile[];
}

export interface GateOptions {
  /** The installer's own. A source has no say in them. */
  settings: AuditSettings;
  strict: boolean;
  find: Context['find'];
}

export type Gate = (candidate: Candidate) => Finding[];

export async function createGate({ settings, strict, find }: GateOptions): Promise<Gate> {
  // The roster rules only advise, so they have no place at the gate until a person gives one a severity.
  const isSet = (id: string): boolean => settings.rules?.[id] !== undefined;
  const roster = Object.keys(settings.rules ?? {}).some(isRosterRule);
  const loaded = await loadRules({ roster, strict: strict || settings.preset === 'strict' });
  const rules = enabledRules(loaded, settings).filter(({ id }) => !isRosterRule(id) || isSet(id));
  const context: Context = { atGate: true, origins: [], originOf: () => undefined, find };

  return (candidate) => {
    const { name } = candidate.item;
    const findings: Finding[] = [];
    for (const rule of rules) {
      for (const problem of judge(rule, candidate, context)) {
        const finding = toFinding(rule, problem, problem.item, context, settings);
        const waiver = waiverFor(rule.id, name, settings) ?? waiverFor(rule.id, problem.item.name, settings);
        if (finding && waiver === undefined) findings.push({ ...finding, item: name });
      }
    }
    return findings.sort(byLocation);
  };
}

function isRosterRule(id: string): boolean {
  return id.startsWith('roster/');
}

function judge(rule: Rule, { item, parts, landed, texts }: Candidate, context: Context): SetProblem[] {
  const source = [item, ...parts];
  if (rule.reads === undefined || rule.reads === 'source') return distinctProblems(rule, source, context);
  const landing = rule.category === 'security' && texts.length > 0 ? [...landed, holderOf(texts, item)] : landed;
  if (rule.reads === 'both' && item.native)
    return distinctProblems(rule, [...new Set([...source, ...landing])], context);
  const problems = distinctProblems(rule, landing, context);
  if (problems.every((problem) => problem.item === item)) return problems;
  return tracedToSource(problems, distinctProblems(rule, source, context));
}

/** Everything that one rule has to say about some items. */
function problemsOf(rule: Rule, items: readonly Item[], context: Context): SetProblem[] {
  const problems: SetProblem[] = [];
  for (const item of items) {
    for (const problem of rule.check?.(item, context) ?? []) problems.push({ ...problem, item });
  }
  for (const problem of rule.checkAll?.(items, context) ?? []) problems.push(problem);
  return problems;
}

/** An agent and its slash command hold the same text, so what one of them was blamed for is not said again. */
function distinctProblems(rule: Rule, subjects: readonly Item[], context: Context): SetProblem[] {
  const applicable = subjects.filter((subject) => rule.appliesTo(subject, context));
  const problems = problemsOf(rule, applicable, context);
  if (problems.length < 2) return problems;
  const blamed = new Map<string, SetProblem['item']>();
  return problems.filter(({ issue, item }) => {
    if (!blamed.has(issue)) blamed.set(issue, item);
    return blamed.get(issue) === item;
  });
}

/** The composed file does not exist yet, so a person is sent to the line that they can edit, where there is one. */
function tracedToSource(problems: readonly SetProblem[], inSource: readonly SetProblem[]): SetProblem[] {
  const places = groupBy(inSource.toReversed(), ({ issue }) => issue);
  return problems.map((problem) => {
    const twin = places.get(problem.issue)?.pop();
    return twin ? { ...problem, item: twin.item, file: twin.file, line: twin.line } : problem;
  });
}

/** Rules read items, so loose files are given one with an empty entry file. */
function holderOf(files: readonly ItemFile[], { kind, name, native }: Item): Item {
  return {
    kind,
    name,
    native,
    path: name,
    bytes: Buffer.alloc(0),
    document: new Document('', name),
    files,
    escapes: [],
  };
}
