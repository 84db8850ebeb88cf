import { oneLine } from '../core/text.ts';
import type { ProfileOutput } from '../generated/output/profile.ts';
import type { Style } from './style.ts';

const FROM = { option: 'as asked', branch: 'from the branch', title: 'from the title', default: 'the default' };

export function criteriaLines(criteria: ProfileOutput['criteria'], style: Style): string[] {
  const width = Math.max(...criteria.map(({ name }) => name.length));
  return criteria.map(({ name, gate }) => `  ${oneLine(name).padEnd(width)}  ${gate ? 'gate' : style.dim('advisory')}`);
}

export function renderProfile(
  { profile, tied, taskType, taskTypeFrom, criteria }: ProfileOutput,
  style: Style,
): string {
  const tie = tied.length > 0 ? style.yellow(oneLine(`(ties with ${tied.join(' and ')}; choose with --profile)`)) : '';
  const none = 'none (no profile matches; choose one with --profile)';
  return [
    `Profile:    ${profile === null ? none : `${style.bold(oneLine(profile))} ${tie}`.trimEnd()}`,
    `Task type:  ${style.bold(taskType)} ${style.dim(`(${FROM[taskTypeFrom]})`)}`,
    ...(criteria.length > 0 ? ['Criteria:', ...criteriaLines(criteria, style)] : []),
  ].join('\n');
}
