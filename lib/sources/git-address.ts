import path from 'node:path';
import semver from 'semver';
import { isPlainRelative } from '../core/paths.ts';
import { withoutCredentials } from './credentials.ts';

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

/** Why an address is refused. `parseAddress` adds the address and the hint. */
export class Fault extends Error {}

const GITHUB = 'https://github.com';
const SHORTHAND = /^([a-z\d][\w-]*)\/([\w.-]+)(?:\/(.*))?$/i;
const WEB_PAGE = /^(https?:\/\/[^/]+\/(?:[^/]+\/[^/]+|.+?(?=\/-\/)))(\/(?:-\/)?(?:tree|blob)\/)(.+)$/i;
const URL_START =
  /^(?:\w+::)?(?:file:\/\/|[a-z][\w+.-]*:\/\/(?:[^\s/@:]+@)?(?:[^\s/@:]+|\[[^\]]+\])(?::\d+)?(?:\/|$))/i;
const BAD_REF = /^[-/.]|[\s~^:?*[\\]|\.\.|@\{|\/$/;

function parseSubdir(text: string): string {
  const subdir = text
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/');
  if (subdir && !isPlainRelative(subdir)) throw new Fault('its subfolder must stay inside the repository');
  if (subdir !== subdir.trimEnd()) throw new Fault('its subfolder ends in a space');
  return subdir;
}

export function parseFragment(fragment: string): Pick<GitAddress, 'revision' | 'subdir'> {
  const isRange = fragment.startsWith('semver:');
  const [name = '', ...rest] = fragment.slice(isRange ? 'semver:'.length : 0).split(':');
  const subdir = parseSubdir(rest.join(':'));
  if (isRange && semver.validRange(name) === null) throw new Fault(`"${name}" is not a semver range`);
  if (isRange) return { revision: { kind: 'semver', range: name.trim() || '*' }, subdir };
  if (BAD_REF.test(name)) throw new Fault('what follows # is not a branch, a tag or a commit');
  return { revision: name ? { kind: 'ref', name } : { kind: 'head' }, subdir };
}

export function splitFragment(text: string, at: number = text.indexOf('#')): [location: string, fragment: string] {
  return at === -1 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Fault('it has a broken % escape');
  }
}

/** Whether a URL's host seems to end before the `@` that ends its password. */
function cutsPassword(text: string, location: string): boolean {
  if (/:\/\/[^?]*\?[^@]*@/.test(location)) return true;
  const [, authority, rest = ''] = /:\/\/([^/?]+)(.*)/.exec(location) ?? [];
  if (authority === undefined || text.startsWith('file:')) return false;
  const hasNoPath = /^\/*(?:\?|$)/.test(rest);
  const hasNoHost = !authority.includes('@') && !URL_START.test(location);
  return (hasNoPath || hasNoHost) && (rest + text.slice(location.length)).includes('@');
}

function checkRemote(text: string, location: string): void {
  const [shown] = splitFragment(withoutCredentials(text));
  if (/^(?:ext|fd)::/i.test(text)) throw new Fault('that transport runs a command');
  if (/(?:^|:\/\/|::|@)-/.test(shown)) throw new Fault('ssh would read its host as an option');
  if (/^https?:/i.test(text) && /\s/.test(location)) throw new Fault('a URL cannot hold a space');
  if (cutsPassword(text, location) || withoutCredentials(location) !== shown) {
    throw new Fault('a /, ? or # in a password must be written %2F, %3F or %23');
  }
  if (!location.includes('://') && shown !== location) throw new Fault('only an https:// URL can carry a password');
  if (location.includes('://') && !URL_START.test(shown)) throw new Fault('it is not a well-formed URL');
}

export function parseRemote(text: string): GitAddress {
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

export function parseShorthand(text: string): GitAddress | undefined {
  const [location, fragment] = splitFragment(text);
  const [, owner, repository, inside = ''] = SHORTHAND.exec(location) ?? [];
  if (!owner || !repository || /^\.+$/.test(repository)) return undefined;
  const { revision, subdir } = parseFragment(fragment);
  return { type: 'git', url: `${GITHUB}/${owner}/${repository}`, revision, subdir: parseSubdir(`${inside}/${subdir}`) };
}

function formatRevision(revision: Revision): string {
  if (revision.kind === 'semver') return `semver:${revision.range}`;
  return revision.kind === 'ref' ? revision.name : '';
}

export function formatGit({ url, revision, subdir }: GitAddress): string {
  const repository = path.isAbsolute(url) ? url : withoutCredentials(url);
  if (revision.kind === 'page') {
    return repository + revision.route + revision.path.split('/').map(encodeURIComponent).join('/');
  }
  const fragment = formatRevision(revision) + (subdir && `:${subdir}`);
  return fragment || path.isAbsolute(url) ? `${repository}#${fragment}` : repository;
}
