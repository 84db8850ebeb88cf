import type { Finding } from '../generated/output/finding.ts';
import type { SourceSettings } from '../generated/source.ts';
import type { Skipped } from '../items/catalogue.ts';
import type { Item, ItemFile, Kind } from '../items/item.ts';
import type { Governed } from './policy/policy.ts';

export type Severity = Finding['severity'];

export interface Unreadable extends Skipped {
  line?: number;
  fix?: string;
}

/** A file is absent because git ignores it, or because it lies in a submodule that is not checked out. */
export type LeftOut = 'ignored' | 'submodule';

/** A folder that items were read from. The `path` of each of its items is relative to it. */
export interface Origin {
  layout: 'registry' | 'scope' | 'plugin' | 'folder';
  /** Absolute. */
  folder: string;
  /** Absolute: the repository that it lies in, or failing that the folder that the audit started from. */
  top?: string;
  /** What a report puts before the paths of its files: the folder as the person knows it, or nothing. */
  shownAs: string;
  scope?: 'user' | 'project';
  /** The name of the installed plugin that this is. */
  plugin?: string;
  /** Fetched or installed from elsewhere, so `--fix` must leave it alone. */
  readOnly?: boolean;
  settings: SourceSettings;
  /** In a plugin, the paths of the prompts that the client loads from it. */
  loaded?: ReadonlySet<string>;
  /** What looked like an item and could not be read. */
  unreadable: Unreadable[];
  /** Files that belong to no item and that the client still runs, such as a plugin's hooks. */
  looseFiles: ItemFile[];
  /** Whether this machine has a program, by its name or its whole path. Unset for what was fetched. */
  canStart?(program: string): boolean;
  /** Each takes a path relative to the folder, which may climb out of it. */
  exists(path: string): boolean;
  read(path: string): Buffer | undefined;
  /** It is a file that nobody may run. Windows has no such files. */
  lacksRunBit(path: string): boolean;
  /** What a symbolic link says. */
  linkAt(path: string): string | undefined;
  leftOut(path: string): LeftOut | undefined;
  /** The files at any depth under a folder, relative to it, sorted. None if it is not there. */
  list(path: string): string[];
}

/** Numbers that a flag or the manifest sets. */
export interface Thresholds {
  budget?: number;
  failAbove?: number;
  top?: number;
}

export interface Context extends Thresholds {
  /** The item is about to be installed. The gate sees one item at a time, and no origin. */
  atGate: boolean;
  origins: readonly Origin[];
  /** What is held to a policy. */
  governed?: readonly Governed[];
  originOf(item: Item): Origin | undefined;
  /** Items that are not being audited, and that the client loads beside those that are. */
  neighbours?(): readonly Item[];
  /** The items of an origin that lie outside the path that is being audited. */
  othersIn?(origin: Origin): readonly Item[];
  /** At the gate: whether the scope has such an item already, which `find` does not read again. */
  isInstalled?(kind: Kind, name: string): boolean;
  /** An item of the bundled registry, where an install looks for what a registry lists and lacks. */
  findBundled?(kind: Kind, name: string): Item | undefined;
  /** The item that `from` means by a name. */
  find(kind: Kind, name: string, from: Item): Item | undefined;
}

/** What a rule reports. The engine makes a finding of it. */
export interface Problem {
  issue: string;
  /** 1 unless given. */
  line?: number;
  /** One of the item's `files`. The entry file unless given. */
  file?: string;
  /** Where these differ from the rule's own. */
  fix?: string;
  severity?: Severity;
  /** Its author has nothing to mend, but it matters to whoever installs the item. It counts at the gate, and is a note in an audit. */
  isForInstaller?: boolean;
  /** Problems with one cause become one finding, across items and rules. Without it, only repeats in an item do. */
  cause?: string;
}

/** Something to blame that is no item, such as a catalogue row. `path` is relative to the origin. */
export interface Stray {
  name: string;
  path: string;
  origin: Origin | undefined;
}

export interface SetProblem extends Problem {
  item: Item | Stray;
}

/** The new `document.raw` of the entry file, or of one of its `files`, and what was done; or why nothing was. */
export type FixOutcome = { text: string; done: string; file?: string } | { skipped: string };

export interface Rule {
  id: string;
  severity: Severity;
  category: Finding['category'];
  /** What it finds or requires, in a line. */
  summary: string;
  /** Why that matters. */
  reason: string;
  /** What the author should do. */
  fix: string;
  /**
   * What the gate shows it: the item as its author wrote it (the default), the bytes that would land, or both. For a
   * foreign item `both` is only what lands, so that a file which the installer repairs is judged as repaired.
   */
  reads?: 'source' | 'landed' | 'both';
  /** A severity that a person sets holds for its lesser cases too, since it forbids the thing as such. */
  isSetWhole?: boolean;
  /** For any other item it is not run, and a report shows N/A. */
  appliesTo(item: Item, context: Context): boolean;
  check?(item: Item, context: Context): Iterable<Problem>;
  /** At the gate: called with the files that would land and that are part of no prompt, such as reference docs. */
  checkFiles?(files: readonly ItemFile[]): Iterable<Problem>;
  /** Called once, with every item that the rule applies to. */
  checkAll?(items: readonly Item[], context: Context): Iterable<SetProblem>;
  autofix?(item: Item, context: Context): FixOutcome;
  /** Mends files that are no items. Each `text` is a whole file, whose `path` is relative to its origin. */
  autofixFiles?(
    items: readonly Item[],
    context: Context,
  ): Iterable<{ origin: Origin; path: string; text: string; done: string }>;
}

/** A rule as its list holds it. */
export interface ListedRule extends Rule {
  preset: 'recommended' | 'strict';
  /** It only advises, so the gate runs it only where the settings give it a severity. */
  advisory?: boolean;
}

/**
 * The `examples` export of a rule's module: two small trees, by path, to be audited from their root. Write them as
 * plain literals. Only the docs and the tests import them, so no bundle holds them.
 */
export interface Examples {
  pass: Record<string, string>;
  fail: Record<string, string>;
}
