import { rememberedFor } from '../../core/remembered.ts';
import { isShipped } from '../file-roles.ts';
import type { Modules } from './modules.ts';
import type { PublicName } from './names.ts';

const READ_BY_PEOPLE = /\.(py|pyi|md|rst|txt|adoc|ipynb)$/;
/** Sphinx and mkdocstrings publish every name of a module that is given like this. */
const WHOLE_MODULE = /(?<=automodule:: |^::: )[\w.]+/gm;

/** The words of the code that ships, other than where it defines or imports them. */
const namesUsedIn = rememberedFor(({ files, read }: Modules): Set<string> => {
  const code = [...files].flatMap((each) => (each.endsWith('.py') && isShipped(each) ? read(each) : [])).join('\n');
  return new Set(code.replace(/^[ \t]*(?:(?:async )?def \w+|class \w+|from .*|\w+(?= ?[:=]))/gm, '').match(/\w+/g));
});

/**
 * Python has no word for "private", and many a helper lacks its underscore. What a project offers, it tells of in its
 * documents, examples or tests, so a name that only its own code uses is taken for a helper.
 */
export class PythonHelpers {
  readonly #modules: Modules;
  readonly #told: Set<string>;
  readonly #published: string[];

  constructor(modules: Modules) {
    const outside = [...modules.files].filter((file) => READ_BY_PEOPLE.test(file) && !isShipped(file));
    const text = outside.map(modules.read).join('\n');
    this.#modules = modules;
    this.#told = new Set(text.match(/\w+/g));
    this.#published = (text.match(WHOLE_MODULE) ?? []).map((name) => `/${name.replaceAll('.', '/')}`);
  }

  /** The helpers among the names that a module defines. */
  in(file: string): string[] {
    const { read } = this.#modules;
    const stem = `/${file.replace(/(\/__init__)?\.py$/, '')}`;
    const isListed = /^__all__\b/m.test(read(file)) || this.#published.some((name) => stem.endsWith(name));
    // The silence of a project that has neither documents nor tests says nothing.
    if (isListed || this.#told.size === 0) return [];
    const used = namesUsedIn(this.#modules);
    const defined = new Set(read(file).match(/(?<=^(?:async )?def |^class )\w+|^\w+(?= ?[:=])/gm));
    return [...(this.#modules.exportsOf(file).members ?? [])].flatMap(([name, value]) =>
      defined.has(name) && used.has(name) && !this.#isTold(name, value) ? name : [],
    );
  }

  /** Callers may be handed an object, and use its methods without ever naming its class. */
  #isTold(name: string, { members }: PublicName): boolean {
    return [name, ...(members?.keys() ?? [])].some((each) => !each.startsWith('__') && this.#told.has(each));
  }
}
