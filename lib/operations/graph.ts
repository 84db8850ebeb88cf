import { runRules } from '../audit/engine.ts';
import { envelopeOf } from '../audit/envelope.ts';
import { dependenciesFrom, graphOf } from '../audit/graph.ts';
import { rule as unreadable } from '../audit/rules/load/unreadable.ts';
import { rule as missing } from '../audit/rules/refs/missing.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import type { GraphOutput } from '../generated/output/graph.ts';
import { type Item, isInstallable } from '../items/item.ts';
import type { AuditTargetOptions } from './audit/find-targets.ts';
import { type Gathered, gatherItems } from './audit/gather-items.ts';

export interface GraphOptions extends AuditTargetOptions {
  /** Only this item and what it leads to. `KIND:NAME` tells two kinds apart. */
  name?: string;
}

function rootsNamed(wanted: string, { items, label }: Gathered): Item[] {
  const roots = items.filter(({ kind, name }) => wanted === name || wanted === `${kind}:${name}`);
  if (roots.length > 0) return roots;
  const names = items.map(({ name }) => name);
  throw new RegistryError('unknown-name', `there is no item "${wanted}" in ${label === '.' ? 'this folder' : label}`, {
    hint: `${didYouMean(wanted, names)}To look elsewhere, use --agent-path, --user or --from bundled.`,
  });
}

/** What depends on what, as listed and as called in prose, with its cycles, implied edges and parallel groups. */
export async function graph(environment: Environment, { name, ...targets }: GraphOptions = {}): Promise<GraphOutput> {
  const gathered = await gatherItems(environment, targets);
  try {
    const { label, items, context, manifest } = gathered;
    const found = dependenciesFrom(
      name === undefined ? items.filter(isInstallable) : rootsNamed(name, gathered),
      context,
    );
    const rules = name === undefined ? [unreadable, missing] : [missing];
    const { findings } = runRules(rules, [...found.keys()], context, manifest.audit);
    return { ...envelopeOf('graph', label, findings, environment.now()), ...graphOf(found, context) };
  } finally {
    gathered.dispose();
  }
}
