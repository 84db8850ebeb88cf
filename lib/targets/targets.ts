import path from 'node:path';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import type { Scope } from '../core/scope.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { Target } from './target.ts';

export const TARGETS: readonly Target[] = [claude, codex, gemini, opencode, copilot, cursor];

export const DEFAULT_TARGETS: readonly string[] = [claude.name];

/** The folders outside the root that a scope path can start at: those that clients share, and each one's own. */
export function anchorsOf(scope: Scope, environment: Environment): Map<string, string> {
  const shared = { agents: path.join(scope.base, '.agents'), ...(scope.name === 'project' && { project: scope.base }) };
  return new Map([shared, ...TARGETS.map((target) => target.anchors(scope, environment))].flatMap(Object.entries));
}

export function targetNamed(name: string, file?: string): Target {
  const target = TARGETS.find((candidate) => candidate.name === name);
  if (target) return target;
  const known = TARGETS.map((candidate) => candidate.name);
  const hint = `${didYouMean(name, known)}The targets are ${known.join(', ')}.`;
  throw new RegistryError('unknown-target', `there is no target "${name}"`, { file, hint });
}
