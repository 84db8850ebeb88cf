import { pathToFileURL } from 'node:url';
import { openSource } from '../../lib/sources/open-source.ts';
import type { FetchOptions, Source } from '../../lib/sources/source.ts';
import type { world } from './world.ts';

type World = ReturnType<typeof world>;

/** Opens a source from the world's project, with its cache in `cache/`. */
export function open(w: World, text: string, options: Partial<FetchOptions> = {}, variables = {}) {
  const environment = { ...w.environment, variables: { ...w.env, ...variables } };
  return openSource(text, { environment, base: w.project, cache: w.at('cache'), ...options });
}

export const names = ({ catalogue }: Source) => catalogue.items.map(({ name }) => name);

export const fileUrl = (w: World, folder: string) => pathToFileURL(w.at(folder)).href;

/** Has the world's git read `github/OWNER/REPO` for each way of naming GitHub, and refuse every real transport. */
export function fakeGitHub(w: World, ...more: string[]) {
  const prefixes = ['https://github.com/', 'git@github.com:', ...more].map((prefix) => `insteadOf = ${prefix}`);
  const lines = [`[url "${fileUrl(w, 'github')}/"]`, ...prefixes, '[protocol]', 'allow = never'];
  w.write({
    [`${w.home}/.gitconfig`.slice(w.root.length + 1)]: [...lines, '[protocol "file"]', 'allow = always\n'].join('\n'),
  });
}
