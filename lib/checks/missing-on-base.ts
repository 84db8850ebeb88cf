import fs from 'node:fs';
import path from 'node:path';
import { addedLines } from './added-lines.ts';
import type { Change } from './change.ts';
import { languageOf } from './file-roles.ts';
import type { Failure } from './formats/test-output.ts';
import { entriesOf } from './git.ts';
import { changedTests } from './trees.ts';
import type { Inputs } from './workbench.ts';

const MISSING_MODULE =
  /Cannot find (module|package)|Failed to (load|resolve) |does not provide an export|ImportError|ModuleNotFoundError|module '?[\w.]+'? has no attribute/;
const MISSING_NAME =
  /\b(?!this\b)(\w+)[)']? is not (?:a function|a constructor|defined)|(?<!'NoneType') object has no attribute '(\w+)'/;
/** No change can give one of Python's own types a name, so the code was handed a value of the wrong type. */
const OF_A_BUILT_IN =
  /'(?:str|bytes|bytearray|int|float|bool|list|tuple|dict|set|frozenset|range|generator|\w+_iterator|dict_\w+)' object has no/;
/** Node names the whole expression that it could not call. */
const UNCALLABLE = /([\w$]+\.[\w$.]+) is not a function/;
/** A line that may give an object names that it does not spell out. */
const MAY_ADD_NAMES =
  /\b(?:exports?|import|require|function|def|class|assign|prototype|defineProperty)\b|\.\.\.|\] ?= /;
const NAME = /[\w$]+/g;
const DEFINED_NAME =
  /(?<=\b(?:function|def|class|export const) )[\w$]+|(?<=\.)[\w$]+(?= = )|(?<=^ *)[\w$]+(?=: |\(.*\) \{)/gm;
const MISSING_FILE = /ENOENT|no such file or directory/i;
/** Tests name these only to pass over them, and name what is in them only by chance. */
const LITTER = /(^|\/)(node_modules|__pycache__|\.?venv|coverage|\.\w+_cache|\.hypothesis|\.DS_Store)(\/|$)/;

/** Whether a test failed because a module or a name was not there, and not because of what the code did. */
export function isForWantOfAName({ unloaded, detail }: Failure): boolean {
  return unloaded || MISSING_MODULE.test(detail) || MISSING_NAME.test(detail);
}

/** Whether it failed at an import, or at a name with an underscore. The comparison of public names reports any that was public. */
export function isForWantOfAPrivateName({ unloaded, detail }: Failure): boolean {
  const [, called, attribute] = MISSING_NAME.exec(detail) ?? [];
  return (unloaded && !detail.includes('Error')) || MISSING_MODULE.test(detail) || /^_/.test(called ?? attribute ?? '');
}

/** Whether the change may give the code a new name: with a package, a file, or a line. `name` is one to look for in those lines. */
function mayAddNames(change: Change, name?: string): boolean {
  return change.files.some(({ path: file, role, base }) => {
    if (role === 'test' || role === 'document') return false;
    if (role !== 'source' || !base) return true;
    return addedLines(change, file).some(
      (text) => MAY_ADD_NAMES.test(text) || (name !== undefined && text.includes(name)),
    );
  });
}

/** What the changed tests need and a tree of the base lacks. They would fail there whether or not the bug was there. */
export class MissingOnBase {
  readonly #inputs: Inputs;
  readonly #tests: string;

  constructor(inputs: Inputs) {
    const { change } = inputs;
    this.#inputs = inputs;
    this.#tests = changedTests(change)
      .map((file) => change.read('change', file.path) ?? '')
      .join('\n');
  }

  /** The code of a test was edited, or the change may add a name, so the tests may load what the base lacks. */
  #mayLoadMore(): boolean {
    const { change } = this.#inputs;
    return changedTests(change).some((file) => languageOf(file.path)) || mayAddNames(change);
  }

  /** Whether the base has this text in a file of code that the change edits. */
  #codeHas(text: string): boolean {
    const { change } = this.#inputs;
    return change.files.some(
      ({ role, base }) => role === 'source' && base && change.read('base', base.path)?.includes(text),
    );
  }

  /** The base's own code calls a method of that name, and the change adds nothing that could supply one. */
  #isCalledByCode(name: string): boolean {
    return this.#codeHas(`.${name}(`) && !mayAddNames(this.#inputs.change, name);
  }

  /** The call that failed is written in the base's code and in no test, so that code made it. */
  #failedInCode(detail: string): boolean {
    const call = UNCALLABLE.exec(detail)?.[1];
    return call !== undefined && !this.#tests.includes(call) && this.#codeHas(`${call}(`);
  }

  /** The tests use a name that the change defines, and that no edited file of code had. */
  usesNewName(): boolean {
    const { change } = this.#inputs;
    const used = new Set(this.#tests.match(NAME));
    const added = change.files.flatMap(({ role, path: file }) => (role === 'source' ? addedLines(change, file) : []));
    const defined = added.join('\n').match(DEFINED_NAME) ?? [];
    return defined.some((name) => used.has(name) && !this.#codeHas(name));
  }

  /** Whether a failure is for want of a module, a name or a file that the change brings. */
  explains({ unloaded, detail, isSuite }: Failure): boolean {
    if ((unloaded && this.#mayLoadMore()) || MISSING_MODULE.test(detail)) return true;
    // Such a runner may not print why a test failed.
    if (isSuite && !/\w+Error\b/.test(detail) && this.usesNewName()) return true;
    if (OF_A_BUILT_IN.test(detail) || this.#failedInCode(detail)) return false;
    // Where no test uses the name, the code under test tripped over it, and that is a bug.
    const [, called, attribute] = MISSING_NAME.exec(detail) ?? [];
    if (called && new RegExp(`\\b${called}\\b`).test(this.#tests) && !this.#isCalledByCode(called)) return true;
    if (attribute && this.#tests.includes(`.${attribute}`)) return true;
    const added = this.#inputs.change.files.filter(({ base, role }) => !base && role !== 'test');
    return MISSING_FILE.test(detail) && added.some((file) => detail.includes(file.path));
  }

  /** The ignored files and folders that the tests or their failures name, and that the tree in `folder` does not have. */
  ignoredFiles(failures: Failure[], folder: string): string[] {
    const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
    const details = failures.flatMap(({ detail }) => (MISSING_FILE.test(detail) ? detail : []));
    const texts = [this.#tests, ...details].join('\n');
    const quoted = [...texts.matchAll(/(?<=['"`])[^\s'"`]+(?=['"`])/g)];
    const named = new Set(quoted.flatMap(([text]) => text.split('/')));
    return entriesOf(this.#inputs.repository.git.run(listing)).filter((file) => {
      const name = path.posix.basename(file);
      return named.has(name) && !LITTER.test(file) && !fs.existsSync(path.join(folder, file));
    });
  }
}
