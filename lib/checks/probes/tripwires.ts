import type { Change } from '../change.ts';
import { isShipped } from '../file-roles.ts';
import { LOADED, withCalls } from './probe-javascript.ts';

export const TRIPPED = 'registry check made this code throw';
const MOST_FILES = 200;
const MOST_LINES = 300;

/** Nothing throws while a wired file is loading, so only a test that calls the code trips it. A place that ends in 1 has run. */
const THROWER = `function registryRan(place) {
  const loading = (globalThis.registryLoading ??= new Set());
  if (place === '${LOADED}') registryRan.isLoaded = true;
  if (registryRan.isLoaded) loading.delete(registryRan);
  else loading.add(registryRan);
  if (loading.size === 0 && place !== '${LOADED}' && place.endsWith(' 1')) throw new Error('${TRIPPED}');
}`;

function spreadLines(text: string): number[] {
  const count = text.split('\n').length;
  const step = Math.ceil(count / MOST_LINES);
  return Array.from({ length: Math.ceil(count / step) }, (_, at) => 1 + at * step);
}

/** The change's JavaScript and TypeScript, rewritten to throw when it is called. */
export async function tripwiresIn(change: Change): Promise<Map<string, string>> {
  const { parseJavaScript } = await import('../../syntax/javascript.ts');
  const files = [...change.pathsOn('change')].filter((file) => /(?<!\.d)\.[cm]?[jt]sx?$/.test(file) && isShipped(file));
  const wired = files.slice(0, MOST_FILES).flatMap((file): [string, string][] => {
    const text = change.read('change', file) ?? '';
    const program = parseJavaScript(file, text);
    return program ? [[file, withCalls(text, spreadLines(text), program, THROWER)]] : [];
  });
  return new Map(wired);
}
