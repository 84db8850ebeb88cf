import fs from 'node:fs';
import path from 'node:path';
import { statOf, writeAtomically } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import type { Scope } from '../core/scope.ts';
import { VERSION } from '../core/version.ts';

// A memo is an answer, with the stamp of every path that it was worked out from. It serves only to leave things as they
// are: nothing is written on the word of a stamp. A stamp holds the change time, which no program can set back.

interface Memo<T> {
  key: string;
  paths: string[];
  stamps: number[];
  answer: T;
}

/** The change time, moved by the inode and the size so that another file with the same time has another stamp. */
function stampOf(stat: fs.Stats | undefined): number {
  return stat ? stat.ctimeMs + (stat.ino % 2 ** 32) + stat.size * 1000 : 0;
}

/** The answer, if it was worked out for this key and none of its paths has changed since. */
export function recall<T>(file: string, key: string): T | undefined {
  try {
    const { paths, stamps, answer, ...memo }: Memo<T> = JSON.parse(fs.readFileSync(file, 'utf8'));
    const unchanged = (file: string, at: number): boolean => stampOf(statOf(file)) === stamps[at];
    return memo.key === key && paths.length > 0 && paths.every(unchanged) ? answer : undefined;
  } catch {
    return undefined;
  }
}

/** `startedAt` is when the work on the answer began. A memo is only ever a shortcut, so failing to save one is fine. */
export function remember<T>(file: string, key: string, touched: Iterable<string>, answer: T, startedAt: number): void {
  const paths = [...new Set(touched)];
  const stats = paths.map(statOf);
  // A second change within one tick of the file system's clock would leave the same stamp.
  const isRecent = ({ ctimeMs }: fs.Stats): boolean => ctimeMs > startedAt - (ctimeMs % 1000 === 0 ? 2000 : 20);
  if (stats.some((stat) => stat && isRecent(stat))) return;
  try {
    writeAtomically(file, JSON.stringify({ key, paths, stamps: stats.map(stampOf), answer } satisfies Memo<T>));
  } catch {
    // The next run does the work again.
  }
}

/** A memo that is kept outside every scope, so that a command which changes nothing leaves no trace in one. */
export class ScopeMemo<T> {
  readonly #environment: Environment;
  readonly #key: string;
  readonly #name: string;
  readonly #startedAt: number;

  /** Make it before the work on the answer begins. */
  constructor(purpose: string, scope: Scope, environment: Environment) {
    this.#environment = environment;
    // Clients take their folders from variables such as XDG_CONFIG_HOME.
    const { variables, packageRoot } = environment;
    const homes = Object.keys(variables).flatMap((name) => (name.endsWith('HOME') ? `${name}=${variables[name]}` : []));
    this.#key = [VERSION, packageRoot, scope.name, scope.namedRoot, scope.root, ...homes].join('\n');
    const hash = [...this.#key].reduce((sum, char) => (Math.imul(sum, 31) + char.charCodeAt(0)) >>> 0, 0);
    this.#name = `${purpose}-${hash.toString(36)}.json`;
    this.#startedAt = environment.now().getTime();
  }

  recall(): T | undefined {
    const folder = this.#environment.cacheFolder?.(false);
    return folder === undefined ? undefined : recall(path.join(folder, this.#name), this.#key);
  }

  remember(touched: Iterable<string>, answer: T): void {
    const folder = this.#environment.cacheFolder?.(true);
    if (folder !== undefined) remember(path.join(folder, this.#name), this.#key, touched, answer, this.#startedAt);
  }
}
