import fs from 'node:fs';
import path from 'node:path';
import semver from 'semver';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { toPosix } from '../core/paths.ts';
import { oneLine } from '../core/text.ts';
import { withoutCredentials } from './credentials.ts';
import {
  Fault,
  formatGit,
  type GitAddress,
  parseFragment,
  parseRemote,
  parseShorthand,
  splitFragment,
} from './git-address.ts';

export { type GitAddress, withoutCredentials };

export interface NpmAddress {
  type: 'npm';
  name: string;
  /** A range or a dist-tag. */
  range: string | undefined;
}

export type Address = { type: 'bundled' } | { type: 'folder'; folder: string } | GitAddress | NpmAddress;

const PATH = /^(?:\.{1,2}(?:$|[/\\#])|~(?:$|[/\\])|[/\\]|[a-z]:[/\\])/i;
const REMOTE = /^[^/\\#:]+:/;
const PACKAGE = /^((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)(?:@(.*))?$/i;
const LONGEST = 2048;

/** A range or a dist-tag. npm reads anything else as a file, a URL or a git repository. */
export function isRegistrySpec(spec: string): boolean {
  return !/\.(?:tgz|tar|tar.gz)$/i.test(spec) && (/^[a-z][\w.-]*$/i.test(spec) || semver.validRange(spec) !== null);
}

function parseNpm(text: string): NpmAddress {
  const [, name, typed] = PACKAGE.exec(text) ?? [];
  if (!name) throw new Fault('it does not name a package');
  const range = typed?.trim() || undefined;
  if (range && !isRegistrySpec(range)) throw new Fault('what follows @ is not a version range or a dist-tag');
  return { type: 'npm', name, range };
}

function isBareRepository(folder: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => fs.existsSync(path.join(folder, name)));
}

/** A path is read as it is on disk. With a `#` after it, it is read as git has it. */
function parsePath(text: string, locate: (text: string) => string): Address {
  const folder = locate(text);
  if (fs.existsSync(folder) || !text.includes('#')) {
    return isBareRepository(folder) ? { type: 'git', url: folder, ...parseFragment('') } : { type: 'folder', folder };
  }
  const marks = [...text.matchAll(/#/g)].map(({ index }) => index);
  const [location, fragment] = splitFragment(
    text,
    marks.findLast((at) => fs.existsSync(locate(text.slice(0, at)))),
  );
  return { type: 'git', url: locate(location), ...parseFragment(fragment) };
}

function parse(text: string, locate: (text: string) => string): Address {
  if (text === '' || text.startsWith('#')) throw new Fault('it names nothing');
  if (text.length > LONGEST) throw new Fault(`it is longer than ${LONGEST} characters`);
  if (/\p{Cc}/u.test(text)) throw new Fault('it holds a control character');
  if (text.startsWith('-')) throw new Fault('git would read it as an option');
  if (text === 'bundled') return { type: 'bundled' };
  if (text.startsWith('npm:')) return parseNpm(text.slice('npm:'.length));
  if (PATH.test(text)) return parsePath(text, locate);
  if (text.startsWith('github:')) {
    const address = parseShorthand(text.slice('github:'.length));
    if (address) return address;
  }
  if (REMOTE.test(text)) return parseRemote(text.replace(/^git\+(?=[a-z]+:\/\/)/, ''));
  const [location] = splitFragment(text);
  if (fs.existsSync(locate(text)) || fs.existsSync(locate(location))) return parsePath(text, locate);
  if (/^(?:www\.)?(?:github|gitlab)\.com\//i.test(text)) return parseRemote(`https://${text}`);
  // A mistyped path under a folder that exists is not sent to GitHub.
  const [first = '', , deeper] = location.split('/');
  return (deeper && fs.existsSync(locate(first)) ? undefined : parseShorthand(text)) ?? parsePath(text, locate);
}

/** Reads what a person typed as a source. A relative path starts from `base`, and wins over `owner/repo` if it exists. */
export function parseAddress(text: string, base: string, { home }: Pick<Environment, 'home'>): Address {
  const locate = (file: string): string =>
    /^~(?:$|[/\\])/.test(file) ? path.resolve(home, `.${file.slice(1)}`) : path.resolve(base, file);
  try {
    return parse(text.trim(), locate);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // In text that does not parse, nothing tells where a password starts or ends.
    const secretEnd = text.trim().startsWith('npm:') ? -1 : text.lastIndexOf('@');
    const shown = withoutCredentials(secretEnd === -1 ? text : `...${text.slice(secretEnd)}`).replace(/\?.*/s, '');
    throw new RegistryError('bad-source', `"${oneLine(shown).slice(0, 200)}" is not a source: ${error.message}`, {
      hint: 'Give a folder, a git URL or owner/repo (then #ref, #semver:range or #:subfolder), or npm:package@range.',
    });
  }
}

/** The one spelling of an address that a lockfile records. It parses back to the same source, less its credentials. */
export function formatAddress(address: Address): string {
  if (address.type === 'git') return formatGit(address);
  if (address.type === 'npm') return `npm:${address.name}${address.range ? `@${address.range}` : ''}`;
  return address.type === 'folder' ? address.folder : 'bundled';
}

/** What `pin.address` will be for this text, without fetching anything. */
export function canonicalAddress(text: string, base: string, environment: Pick<Environment, 'home'>): string {
  return formatAddress(parseAddress(text, base, environment));
}

/** A canonical address as a project records it: a local path becomes relative to `folder`, and the rest stay. */
export function relativeAddress(address: string, folder: string): string {
  if (!path.isAbsolute(address)) return address;
  const parsed = parsePath(address, (file) => file);
  const location = parsed.type === 'git' ? parsed.url : address;
  const relative = toPosix(path.relative(folder, location));
  return (
    (PATH.test(relative) && !relative.startsWith('~') ? relative : `./${relative}`) + address.slice(location.length)
  );
}
