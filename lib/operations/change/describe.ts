import { gainedPowers } from '../../compose/powers.ts';
import { sameNames } from '../../core/lists.ts';
import { STORE } from '../../core/scope.ts';
import type { Change, ChangeReport } from '../../generated/output/changes.ts';
import type { Item } from '../../items/item.ts';
import { mergePathOf } from '../../plan/conflicts.ts';
import type { Outcome } from '../../plan/outcome.ts';
import { fileOfUnit } from '../../plan/units.ts';
import type { Offer } from '../../resolve/graph.ts';
import { labelOf, splitId } from '../../resolve/request.ts';
import { contentHash, type Rendered } from '../render/render.ts';
import type { Job } from './attempt.ts';
import type { Conclusion } from './conclude.ts';

type Shown = (unit: string) => string;

const FILE_IN_THE_WAY = 'is in the way, and was not installed by registry; move it';
const BLOCK_IN_THE_WAY = 'already has this block, and the lockfile does not; take out the block or its two markers';

/** People know a stored skill's files by the link that leads to them. */
function shownIn({ layout, locked }: Job['scope'], id: string): Shown {
  const [link, target] = Object.entries(locked[id]?.links ?? {})[0] ?? [];
  const viaLink = (unit: string): string =>
    link && target?.startsWith(STORE) && unit.startsWith(`${target}/`) ? link + unit.slice(target.length) : unit;
  return (unit) => layout.promptPath(viaLink(fileOfUnit(unit)));
}

function outcomeNotes({ kept, unlinked, merged, replaced, spared, absent }: Outcome, shown: Shown): string[] {
  return [
    ...merged.map((unit) => `merged with your edits: ${shown(unit)}`),
    ...kept.map((unit) => `kept your edited ${shown(unit)}`),
    ...unlinked.map(
      (link) => `kept your own ${shown(link)}, which no update reaches; --force puts the link back, and keeps a copy`,
    ),
    ...[...spared].map(
      (unit) => `left ${unit.includes('#') ? 'the import in ' : ''}${shown(unit)}, which your edits need`,
    ),
    // Another client's folder follows a variable, which may have changed since the install.
    ...absent.flatMap((unit) => (unit.startsWith('@') ? `found no ${shown(unit)} to remove` : [])),
    ...replaced.map((unit) => `replaced your ${shown(unit)}; \`registry rollback\` brings it back`),
  ];
}

function lossNotes(losses: Rendered['losses']): string[] {
  return [...new Set(losses.map(({ target }) => target))].map((client) => {
    const all = new Set(losses.flatMap(({ target, what }) => (target === client ? what : [])));
    return `${client} loses ${[...all].join('; ')}`;
  });
}

/** The files in an item's folder that its source could not give. */
function omissionNotes({ item, catalogue }: Offer): string[] {
  const folder = item.kind === 'skill' || item.native ? item.path.replace(/[^/]*$/, '') : undefined;
  return catalogue.skipped.flatMap(({ path, reason, omitted }) =>
    omitted && folder !== undefined && path.startsWith(folder) && !path.startsWith('../')
      ? `lacks ${path}: ${reason}`
      : [],
  );
}

/** A native agent that was read by itself is foreign, and nothing is injected into it or installed with it. */
function isTornOut({ kind, native, path, document }: Item): boolean {
  const isNativeFile = kind === 'agent' && /(?:^|\/)agent\.md$/.test(path) && 'version' in document.data;
  const needsMore = ['behaviors', 'criteria', 'subagents'].some((key) => key in document.data);
  return !native && isNativeFile && (needsMore || document.body.includes('ref/'));
}

function renderingNotes({ offer, composed, parts, losses }: Rendered): string[] {
  const tie = parts.tied.length > 0 ? `, chosen by name over ${parts.tied.join(', ')}` : '';
  const pluginPath = composed.document.text.includes('${CLAUDE_PLUGIN_ROOT}');
  return [
    ...composed.repairs.map((repair) => `repaired: ${repair}`),
    ...omissionNotes(offer),
    ...(parts.profile ? [`profile ${parts.profile.name}${tie}`] : []),
    ...lossNotes(losses),
    ...(isTornOut(offer.item)
      ? ["it is part of a registry, and lacks what that adds; give the registry's root as the source"]
      : []),
    ...(pluginPath ? ['it names files under ${CLAUDE_PLUGIN_ROOT}, which exists only for a plugin'] : []),
  ];
}

function obstructionNotes({ conflicts, occupied }: Outcome, shown: Shown): string[] {
  return [
    ...occupied.map(({ path, owner }) =>
      owner
        ? `${shown(path)} belongs to ${labelOf(owner)}; uninstall that first`
        : `${shown(path)} ${path === fileOfUnit(path) ? FILE_IN_THE_WAY : BLOCK_IN_THE_WAY}, or use --force, which keeps a copy`,
    ),
    ...conflicts.map(({ path, hasBase, fault }) => {
      if (fault) return `your merge in ${shown(mergePathOf(path))} does not parse (${fault}); mend it and run again`;
      const why = hasBase
        ? 'changed both here and upstream'
        : 'differs from upstream, with no common base to merge from';
      return `${shown(path)} ${why}, and stays as it is; edit ${shown(mergePathOf(path))} and run again, or use --ours or --theirs`;
    }),
  ];
}

/** Why an item that the command was aimed at stays as it is. */
function standstillNotes(id: string, { intent }: Job, { resolution }: Conclusion): string[] {
  const beyond = resolution.outOfRange.get(id);
  if (beyond)
    return [`${beyond.version ?? 'a version with no number'} is on offer, outside ${beyond.range}; see --latest`];
  const node = resolution.nodes.get(id);
  const gone = intent.modes.get(id) === 'latest' && node && !node.offer;
  return gone ? [`${node.locked?.source.address} no longer offers it`] : [];
}

function describeItem(id: string, job: Job, conclusion: Conclusion): Change | undefined {
  const { layout, locked } = job.scope;
  const before = locked[id] ?? job.behind[id];
  const after = conclusion.wanted.get(id)?.entry;
  const rendered = conclusion.renderings.get(id);
  const shown = shownIn(job.scope, id);
  const change = (action: Change['action'], units: string[], notes: string[]): Change => ({
    action,
    ...splitId(id),
    scope: layout.scope.name,
    version: (after ?? before)?.version ?? null,
    paths: [...new Set(units.map((unit) => layout.relative(fileOfUnit(unit))))].sort(),
    notes,
  });

  const obstructed = conclusion.obstructed.get(id);
  if (obstructed) {
    const units = [...obstructed.occupied, ...obstructed.conflicts].map(({ path }) => path);
    return change('conflict', units, obstructionNotes(obstructed, shown));
  }
  if (conclusion.refused || conclusion.blocked.has(id)) return undefined;
  const outcome = conclusion.plan.outcomes.get(id);
  if (!outcome)
    return job.intent.aimedAt?.has(id) ? change('keep', [], standstillNotes(id, job, conclusion)) : undefined;

  const units = [...outcome.written.keys(), ...outcome.removed];
  const notes = outcomeNotes(outcome, shown);
  if (!after || !rendered) return change('remove', units, notes);
  if (!before) return change('install', units, [...notes, ...renderingNotes(rendered)]);
  const isSame = before.version === after.version && sameNames(before.targets, after.targets);
  if (units.length === 0 && isSame && contentHash(before) === contentHash(after)) {
    return change('keep', [], notes);
  }
  const gains = gainedPowers(before.powers ?? [], after.powers ?? []);
  return {
    ...change('update', units, [...notes, ...renderingNotes(rendered)]),
    previousVersion: before.version === after.version ? undefined : before.version,
    gains: gains.length > 0 ? gains : undefined,
  };
}

function statusOf({ refused, obstructed }: Conclusion): ChangeReport['status'] {
  if (refused) return 'refused';
  return obstructed.size > 0 ? 'conflict' : 'done';
}

export function describeChanges(job: Job, conclusion: Conclusion): ChangeReport {
  const { blocked, obstructed, wanted, screenings } = conclusion;
  const ids = new Set([
    ...wanted.keys(),
    ...obstructed.keys(),
    ...Object.keys(job.scope.locked),
    ...conclusion.plan.outcomes.keys(),
  ]);
  const allBlocked = [
    ...(job.intent.blocked ?? []),
    ...[...blocked].map(([id, findings]) => ({ ...splitId(id), findings })),
  ];
  const findings = [...[...screenings.values()], ...allBlocked].flatMap((screening) => screening.findings);
  return {
    status: statusOf(conclusion),
    dryRun: job.options.dryRun ?? false,
    changes: [...ids].flatMap((id) => describeItem(id, job, conclusion) ?? []),
    blocked: allBlocked,
    findings: [...new Set(findings)],
    skipped: job.intent.skipped ?? [],
  };
}
