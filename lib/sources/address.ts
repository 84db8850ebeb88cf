import fs from 'node:fs';
import path from 'node:path';
import semver from 'semver';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { isPlainRelative, toPosix } from '../core/paths.ts';
import { oneLine } from '../core/text.ts';
import { withoutCredentials } from './credentials.ts';

export { withoutCredentials };

export type Revision =
  | { kind: 'head' }
  | { kind: 'ref'; name: string }
  | { kind: 'semver'; range: string }
  /** `REF/PATH` from a web page's URL. Only the remote's refs can tell where the one ends. */
  | { kind: 'page'; route: string; path: string };

export interface GitAddress {
  type: 'git';
  /** What git is given: an absolute path, or a URL with any credentials that were typed. */
  url: string;
  revision: Revision;
  /** With `/`. Empty for the whole repository. */
  subdir: string;
}

export interface NpmAddress {
  type: 'npm';
  name: string;
  /** A range or a dist-tag. */
  range: string | undefined;
}

export type Address = { type: 'bundled' } | { type: 'folder'; folder: string } | GitAddress | NpmAddress;

/** Why an address is refused. `parseAddress` adds the address and the hint. */
class Fault extends Error {}

const GITHUB = 'https://github.com';
const PATH = /^(?:\.{1,2}(?:$|[/\\#])|~(?:$|[/\\])|[/\\]|[a-z]:[/\\])/i;
const REMOTE = /^[^/\\#:]+:/;
const SHORTHAND = /^([a-z\d][\w-]*)\/([\w.-]+)(?:\/(.*))?$/i;
const WEB_PAGE = /^(https?:\/\/[^/]+\/(?:[^/]+\/[^/]+|.+?(?=\/-\/)))(\/(?:-\/)?(?:tree|blob)\/)(.+)$/i;
const PACKAGE = /^((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)(?:@(.*))?$/i;
const URL_START =
  /^(?:\w+::)?(?:file:\/\/|[a-z][\w+.-]*:\/\/(?:[^\s/@:]+@)?(?:[^\s/@:]+|\[[^\]]+\])(?::\d+)?(?:\/|$))/i;
const BAD_REF = /^[-/.]|[\s~^:?*[\\]|\.\.|@\{|\/$/;
const LONGEST = 2048;

function parseSubdir(text: string): string {
  const subdir = text
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');
  if (subdir && !isPlainRelative(subdir)) throw new Fault('its subfolder must stay inside the repository');
  return subdir;
}

function parseFragment(fragment: string): Pick<GitAddress, 'revision' | 'subdir'> {
  const isRange = fragment.startsWith('semver:');
  const [name = '', ...rest] = fragment.slice(isRange ? 'semver:'.length : 0).split(':');
  const subdir = parseSubdir(rest.join(':'));
  if (isRange && semver.validRange(name) === null) throw new Fault(`"${name}" is not a semver range`);
  if (isRange) return { revision: { kind: 'semver', range: name.trim() || '*' }, subdir };
  if (BAD_REF.test(name)) throw new Fault('what follows # is not a branch, a tag or a commit');
  return { revision: name ? { kind: 'ref', name } : { kind: 'head' }, subdir };
}

function splitFragment(text: string, at = text.indexOf('#')): [location: string, fragment: string] {
  return at === -1 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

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

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Fault('it has a broken % escape');
  }
}

function checkRemote(text: string, location: string): void {
  const [shown] = splitFragment(withoutCredentials(text));
  if (/^(?:ext|fd)::/i.test(text)) throw new Fault('that transport runs a command');
  if (/(?:^|:\/\/|::|@)-/.test(shown)) throw new Fault('ssh would read its host as an option');
  if (/^https?:/i.test(text) && /\s/.test(location)) throw new Fault('a URL cannot hold a space');
  if (withoutCredentials(location) !== shown) throw new Fault('a # in a password must be written %23');
  if (!location.includes('://') && shown !== location) throw new Fault('only an https:// URL can carry a password');
  if (location.includes('://') && !URL_START.test(shown)) throw new Fault('it is not a well-formed URL');
}

function parseRemote(text: string): GitAddress {
  const [location, fragment] = splitFragment(text);
  checkRemote(text, location);
  const url = location
    .replace(/^([^?]*:\/\/[^?]*)\?[^@]*$/, '$1')
    .replace(/^(https?:\/\/)www\.(?=github\.com\/)/i, '$1')
    .replace(/(?<![/:])\/+$/, '');
  if (/(?::\/*|\s)$/.test(url) || /:\/*$/.test(withoutCredentials(url))) throw new Fault('it names no repository');
  const [, repository, route, page] = (url.endsWith('.git') ? null : WEB_PAGE.exec(url)) ?? [];
  if (!repository || !route || !page) return { type: 'git', url, ...parseFragment(fragment) };
  const revision: Revision = { kind: 'page', route, path: parseSubdir(decode(page)) };
  if (!revision.path) throw new Fault('it names no branch');
  return { type: 'git', url: repository, revision, subdir: '' };
}

function parseShorthand(text: string): GitAddress | undefined {
  const [location, fragment] = splitFragment(text);
  const [, owner, repository, inside = ''] = SHORTHAND.exec(location) ?? [];
  if (!owner || !repository || /^\.+$/.test(repository)) return undefined;
  const { revision, subdir } = parseFragment(fragment);
  return { type: 'git', url: `${GITHUB}/${owner}/${repository}`, revision, subdir: parseSubdir(`${inside}/${subdir}`) };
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

function formatGit({ url, revision, subdir }: GitAddress): string {
  const repository = path.isAbsolute(url) ? url : withoutCredentials(url);
  if (revision.kind === 'page') {
    return repository + revision.route + revision.path.split('/').map(encodeURIComponent).join('/');
  }
  const name = revision.kind === 'ref' ? revision.name : revision.kind === 'semver' ? `semver:${revision.range}` : '';
  const fragment = name + (subdir && `:${subdir}`);
  return fragment || path.isAbsolute(url) ? `${repository}#${fragment}` : repository;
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
