import fs from 'node:fs';
import path from 'node:path';
import { writeAtomically } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { errorCode } from '../core/errors.ts';
import { quickHash } from '../core/quick-hash.ts';
import { CACHE } from '../core/scope.ts';
import { userRootOf } from '../targets/root.ts';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** What the hooks remember between runs. It is in the user's root, so a project stays clean, and is safe to delete. */
export class Memory {
  readonly #folder: string;
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#folder = path.join(userRootOf(environment), CACHE, 'hooks');
    this.#environment = environment;
  }

  /** The rows that were kept, unless they are missing or damaged. */
  recall<Row extends unknown[]>(topic: string, key: string): Row[] | undefined {
    try {
      const rows = JSON.parse(fs.readFileSync(this.fileOf(topic, key), 'utf8'));
      return rows.every(Array.isArray) ? rows : undefined;
    } catch {
      return undefined;
    }
  }

  keep(topic: string, key: string, rows: readonly unknown[][]): void {
    this.prepare();
    writeAtomically(this.fileOf(topic, key), JSON.stringify(rows));
  }

  hasSaid(key: string): boolean {
    return fs.existsSync(this.fileOf('said', key));
  }

  /** True for the first caller alone, even among hooks that run at once. */
  claim(key: string): boolean {
    try {
      fs.writeFileSync(this.fileOf('said', key), '', { flag: 'wx' });
      return true;
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false;
      throw error;
    }
  }

  fileOf(topic: string, key: string): string {
    return `${this.#folder}${path.sep}${topic}-${quickHash(key).toString(36)}`;
  }

  /** The plugin's hooks can run where nothing was ever installed, and the root may be among someone's dotfiles. */
  prepare(): void {
    if (fs.mkdirSync(this.#folder, { recursive: true })) fs.writeFileSync(path.join(this.#folder, '.gitignore'), '*\n');
    else this.#forgetOldSessions();
  }

  #forgetOldSessions(): void {
    const oldest = this.#environment.now().getTime() - KEPT_MS;
    for (const name of fs.readdirSync(this.#folder)) {
      const file = path.join(this.#folder, name);
      const stat = name.startsWith('said-') ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
      if (stat && stat.mtimeMs < oldest) fs.rmSync(file, { force: true });
    }
  }
}
