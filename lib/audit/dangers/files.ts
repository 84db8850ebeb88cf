import type { Files } from './danger.ts';
import { MARK } from './marks.ts';
import { isCredential, isPersonalCredential } from './places.ts';

export const NETWORK_DEVICE = /^\/dev\/(?:tcp|udp)\//;
/** The download mark, from one or more commands, with at most the marks for unknown and decoded beside it. */
const DOWNLOADED = /^[\s\ufdd0]*\ufdd2[\s\ufdd0\ufdd2\ufdd3]*$/;

export class TracedFiles implements Files {
  /** By path, or by `&N` for a descriptor. */
  readonly #contents = new Map<string, string>();
  /** Downloads that no checksum or signature has covered. They go by name, as a script may check from another folder. */
  readonly #unverified = new Set<string>();

  read(path: string): string {
    if (NETWORK_DEVICE.test(path)) return MARK.socket;
    if (isCredential(path)) return MARK.credentials + (isPersonalCredential(path) ? MARK.personal : '');
    const content = this.#contents.get(keyOf(path)) ?? '';
    return content === MARK.download && !this.#unverified.has(nameOf(path)) ? MARK.unknown : content;
  }

  write(path: string, content: string): void {
    if (path === '/dev/null' || path === MARK.unknown) return;
    const isDownload = DOWNLOADED.test(content);
    this.#contents.set(keyOf(path), isDownload ? MARK.download : content);
    if (isDownload) this.#unverified.add(nameOf(path));
  }

  verify(paths: readonly string[] | 'all'): void {
    const isOpen = (path: string): boolean => path.startsWith(MARK.unknown) || path.includes('*');
    // A name that cannot be worked out may be that of any file.
    if (paths === 'all' || paths.some((path) => isOpen(nameOf(path)) && !this.#contents.has(keyOf(path)))) {
      this.#unverified.clear();
    } else for (const path of paths) this.#unverified.delete(nameOf(path));
  }
}

function keyOf(path: string): string {
  return path.startsWith('./') ? path.slice(2) : path;
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
