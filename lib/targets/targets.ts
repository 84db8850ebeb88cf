import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import { claude } from './claude.ts';
import type { Target } from './target.ts';

export const TARGETS: readonly Target[] = [claude];

export const DEFAULT_TARGETS: readonly string[] = [claude.name];

export function targetNamed(name: string, file?: string): Target {
  const target = TARGETS.find((candidate) => candidate.name === name);
  if (target) return target;
  const known = TARGETS.map((candidate) => candidate.name);
  const hint = `${didYouMean(name, known)}The targets are ${known.join(', ')}.`;
  throw new RegistryError('unknown-target', `there is no target "${name}"`, { file, hint });
}
