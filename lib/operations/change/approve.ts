import { RegistryError } from '../../core/errors.ts';
import { oneLine } from '../../core/text.ts';
import type { Change } from '../../generated/output/changes.ts';
import { idOf, labelOf } from '../../resolve/request.ts';
import type { Job } from './attempt.ts';
import type { Conclusion } from './conclude.ts';
import type { ChangeOptions } from './intent.ts';

/** What a person should hear of before this change is made. */
export function pointsToApprove(
  { scope, intent }: Job,
  { renderings, resolution }: Conclusion,
  changes: Change[],
): string[] {
  return changes.flatMap((change) => {
    const id = idOf(change);
    const before = scope.locked[id];
    const rendered = renderings.get(id);
    if (!rendered || intent.exact?.has(id) || !['install', 'update'].includes(change.action)) return [];
    const { entry } = rendered;
    const askers = resolution.nodes.get(id)?.askers ?? [];
    const cameWithUpdate = !before && askers.every(({ node }) => node?.locked);
    const gains = cameWithUpdate ? (entry.powers ?? []) : (change.gains ?? []);
    const commands = Object.entries(entry.checks ?? {}).filter(([name, command]) => before?.checks?.[name] !== command);
    const unheld = (entry.lostRestrictions ?? []).filter((loss) => !before?.lostRestrictions?.includes(loss));
    return [
      ...gains.map((gain) => `${cameWithUpdate ? 'is newly needed, and brings' : 'gains'} ${gain}`),
      ...commands.map(([name, command]) => `lets \`registry check\` run, for ${name}: ${command}`),
      ...unheld.map((loss) => `on ${loss.replace(':', ' loses')}`),
    ].map((point) => oneLine(`${labelOf(id)} ${point}`));
  });
}

/** `approved` remembers the answers, for when the plan has to be made again. */
export async function approve(points: string[], options: ChangeOptions, approved: Set<string>): Promise<void> {
  const open = points.filter((point) => !approved.has(point));
  if (open.length === 0) return;
  if (options.yes || options.dryRun) for (const point of open) options.progress?.(point);
  else if (!(await options.confirm?.(open))) {
    const message = options.confirm ? 'you said no' : `this needs your approval:\n  ${open.join('\n  ')}`;
    const hint = 'Nothing was changed. `registry diff` shows what an update brings, and --yes approves it.';
    throw new RegistryError('needs-approval', message, { hint, exitCode: 1 });
  }
  for (const point of open) approved.add(point);
}
