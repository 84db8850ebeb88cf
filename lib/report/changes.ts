import { isFailure } from '../audit/severity.ts';
import { oneLine, plural } from '../core/text.ts';
import type { Change, ChangeReport } from '../generated/output/changes.ts';
import { renderFindings } from './findings.ts';
import type { Style } from './style.ts';

/** More of these than this are counted, and listed only under `--verbose`. */
const MOST_SHOWN = 10;

const DONE = { install: 'installed', update: 'updated', remove: 'removed', keep: 'unchanged', conflict: 'in conflict' };

export const BLOCKED_ADVICE =
  'Nothing was written. Mend what is blocked, accept a rule with --allow RULE, or leave it out with --skip-blocked.';

export function renderSkipped(skipped: ChangeReport['skipped'], verbose: boolean, style: Style): string[] {
  const shown = verbose ? skipped : skipped.slice(0, MOST_SHOWN);
  const lines = shown.map(({ path, reason }) => `${style.yellow('skipped')} ${oneLine(path)}: ${oneLine(reason)}`);
  return shown.length < skipped.length
    ? [...lines, `${skipped.length - shown.length} more skipped; --verbose lists them.`]
    : lines;
}

/** What the gate found, and what the source does not offer. */
export function renderGate(
  { findings, blocked, skipped }: Pick<ChangeReport, 'findings' | 'blocked' | 'skipped'>,
  verbose: boolean,
  style: Style,
): string {
  const warnings = findings.filter((finding) => !isFailure(finding) && finding.severity !== 'info');
  const folded = !verbose && warnings.length > MOST_SHOWN;
  const shown = findings.filter((finding) => isFailure(finding) || (!folded && finding.severity !== 'info'));
  return [
    ...renderFindings(shown, style),
    ...(folded ? [`${plural(warnings.length, 'warning')} from the gate; --verbose lists them.`] : []),
    ...renderSkipped(skipped, verbose, style),
    ...blocked.map(({ kind, name, findings: failures }) => {
      const rules = [...new Set(failures.map(({ rule }) => rule))].join(', ');
      return `${style.red('blocked')} ${kind} ${oneLine(name)}: ${rules}`;
    }),
  ].join('\n');
}

function changeLines(change: Change, showScope: boolean, showPaths: boolean, style: Style): string[] {
  const { action, kind, name, version, previousVersion, scope, notes, gains = [], paths } = change;
  const paint = {
    install: style.green,
    update: style.cyan,
    remove: style.yellow,
    keep: style.dim,
    conflict: style.red,
  }[action];
  const versions = oneLine([previousVersion, version].filter(Boolean).join(' -> '));
  const details = [...gains.map((gain) => `gains ${gain}`), ...notes, ...(showPaths ? paths : [])];
  return [
    [paint(action.padEnd(8)), kind, style.bold(name), versions, showScope && style.dim(`(${scope})`)]
      .filter(Boolean)
      .join(' '),
    ...details.map((detail) => `         ${style.dim(oneLine(detail))}`),
  ];
}

function summary({ status, changes, blocked, dryRun }: ChangeReport): string {
  if (status === 'refused' && changes.every(({ action }) => action === 'conflict')) {
    return blocked.length > 0 ? BLOCKED_ADVICE : 'Nothing was written.';
  }
  const counts = Object.entries(DONE).flatMap(([action, done]) => {
    const count = changes.filter((change) => change.action === action).length;
    return count > 0 ? `${count} ${done}` : [];
  });
  if (blocked.length > 0) counts.push(`${blocked.length} blocked`);
  const tokens = changes.reduce((sum, change) => sum + (change.tokens ?? 0), 0);
  const cost = tokens > 0 ? ` That adds about ${tokens} tokens to every turn.` : '';
  const done = counts.length > 0 ? `${counts.join(', ')}.${cost}` : 'Nothing to do.';
  return dryRun ? `Dry run, so nothing was written. The plan: ${done}` : done;
}

export function renderChanges(report: ChangeReport, verbose: boolean, style: Style): string {
  const { changes, dryRun } = report;
  const shown = changes.filter(({ action, notes }) => verbose || action !== 'keep' || notes.length > 0);
  const showScope = new Set(changes.map(({ scope }) => scope)).size > 1;
  return [...shown.flatMap((change) => changeLines(change, showScope, verbose || dryRun, style)), summary(report)].join(
    '\n',
  );
}
