import { fileURLToPath } from 'node:url';
import type { Environment } from '../lib/core/environment.ts';
import { hostEnvironment } from './host.ts';

export * from '../lib/index.ts';

/** The running process, as the first argument of every operation. Override `home` or `cwd` to act elsewhere. */
export function createEnvironment(overrides: Partial<Environment> = {}): Environment {
  return { ...hostEnvironment(fileURLToPath(new URL('..', import.meta.url))), ...overrides };
}
