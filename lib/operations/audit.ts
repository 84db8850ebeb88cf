import path from 'node:path';
import { type AuditResult, runRules } from '../audit/engine.ts';
import { envelopeOf } from '../audit/envelope.ts';
import { EXAMPLES_FILE, explanationOf } from '../audit/explanation.ts';
import { boundariesOf } from '../audit/house/memory.ts';
import { loadRules, presetOf, rulesNamed } from '../audit/presets.ts';
import { summarizeRoster } from '../audit/roster-summary.ts';
import type { Context, Examples, Rule } from '../audit/rule.ts';
import { readIfPresent } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { didYouMean } from '../core/nearest.ts';
import type { AuditSettings } from '../generated/manifest.ts';
import type { AuditOutput } from '../generated/output/audit.ts';
import type { Explanation } from '../generated/output/explanation.ts';
import type { Item } from '../items/item.ts';
import type { AuditTargetOptions } from './audit/find-targets.ts';
import { type Gathered, gatherItems } from './audit/gather-items.ts';

export interface AuditOptions extends AuditTargetOptions {
  /** Add the house, craft and team rules. */
  strict?: boolean;
  /** Run only these rules, or groups of rules, whatever their preset. */
  rules?: string[];
  /** How many of the most alike pairs to report. */
  top?: number;
  /** The similarity above which an overlap is a FAIL. */
  failAbove?: number;
}

/** An audit with all that went into it, for the reports that show more than the JSON does. */
export interface AuditRun {
  output: AuditOutput;
  result: AuditResult;
  context: Context;
  settings: AuditSettings;
}

/** Audits files, folders, scopes, plugins or a source. Nothing that is read is run, and nothing is written. */
export async function audit(environment: Environment, options: AuditOptions = {}): Promise<AuditOutput> {
  return (await runAudit(environment, options)).output;
}

export async function runAudit(environment: Environment, options: AuditOptions): Promise<AuditRun> {
  const gathered = await gatherItems(environment, options);
  try {
    const { label, items, context, manifest } = gathered;
    const { audit: settings = {} } = manifest;
    Object.assign(context, { top: options.top, failAbove: options.failAbove });
    const result = runRules(await chooseRules(gathered, options), items, context, settings);
    await noteUnknownRules(settings, options);
    const output: AuditOutput = {
      ...envelopeOf('audit', label, result.findings, environment.now()),
      roster: summarizeRoster(items, context),
      items: result.rows.map(({ item: { kind, name }, file, verdict }) => ({ kind, name, file, verdict })),
      waived: result.waived,
      boundaries: result.rules.some(({ id }) => id === 'craft/boundaries') ? items.flatMap(boundariesOf) : undefined,
    };
    return { output, result, context, settings };
  } finally {
    gathered.dispose();
  }
}

async function chooseRules({ context, manifest }: Gathered, { rules = [], strict }: AuditOptions): Promise<Rule[]> {
  if (rules.length > 0) {
    const all = await loadRules();
    const named = new Set(rules.flatMap((name) => rulesNamed(name, all)));
    return all.filter((rule) => named.has(rule));
  }
  if (strict || manifest.audit?.preset === 'strict') return loadRules();
  // A registry may hold itself to `strict`. That says nothing about what is audited beside it.
  const held = new Set(context.origins.filter(({ settings }) => settings.audit?.preset === 'strict'));
  return (await loadRules({ strict: held.size > 0 })).map((rule) => {
    if (presetOf(rule) === 'recommended') return rule;
    const appliesTo = (item: Item): boolean => {
      const origin = context.originOf(item);
      return origin !== undefined && held.has(origin) && rule.appliesTo(item, context);
    };
    return { ...rule, appliesTo };
  });
}

/** It may be a later release's rule, so this is no error. But a mistyped id must not pass in silence. */
async function noteUnknownRules(
  { rules = {}, waivers = [] }: AuditSettings,
  { progress }: AuditOptions,
): Promise<void> {
  const written = new Set([...Object.keys(rules), ...waivers.map(({ rule }) => rule)]);
  const ids = written.size > 0 ? (await loadRules()).map(({ id }) => id) : [];
  for (const id of written) {
    if (!ids.includes(id)) progress?.(`registry.json names "${id}", which is no rule. ${didYouMean(id, ids)}`.trim());
  }
}

/** What a rule, or each rule of a group, finds and why. With no name, every rule. */
export async function explainRules({ packageRoot }: Environment, name?: string): Promise<Explanation[]> {
  const all = await loadRules();
  const saved = packageRoot && readIfPresent(path.join(packageRoot, EXAMPLES_FILE))?.toString();
  const examples: Record<string, Examples> = saved ? JSON.parse(saved) : {};
  return (name === undefined ? all : rulesNamed(name, all)).map((rule) => explanationOf(rule, examples[rule.id]));
}
