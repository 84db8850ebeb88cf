import type { Document } from './document.ts';

/** The kinds that land in a scope by themselves. */
export const INSTALLABLE_KINDS = ['agent', 'skill', 'command'] as const;
export type InstallableKind = (typeof INSTALLABLE_KINDS)[number];

export const KINDS = [...INSTALLABLE_KINDS, 'behavior', 'criterion', 'profile'] as const;

/** A `hook` is a hook script. It is audited, never offered. */
export type Kind = (typeof KINDS)[number] | 'hook';

export const NAME_PATTERN = /^[a-zA-Z0-9_-]+$/;

export interface ItemFile {
  /** Relative to the item's folder, with `/`. */
  path: string;
  executable: boolean;
  /** Reads the file once, so the bytes that were audited are the bytes that land. */
  read(): Buffer;
}

export interface Item {
  kind: Kind;
  /** Safe as a file name. The name as it was written is `document.data.name`. */
  name: string;
  /** From a registry tree, and so held to our schemas. */
  native: boolean;
  /** The entry file, relative to its source, with `/`. For a command skill this is its `README.md`. */
  path: string;
  bytes: Buffer;
  document: Document;
  /** A skill made of `commands/*.md`, with no `SKILL.md`. */
  commandSkill?: boolean;
  /** The other files of the entry file's folder, sorted: all of a skill's, and a native agent's `ref/`. */
  files: readonly ItemFile[];
  /** Links that lead out of the source. They are not among `files`, and the gate refuses the item. */
  escapes: readonly { path: string; target: string }[];
}

export function isInstallable(item: Item): item is Item & { kind: InstallableKind } {
  return item.kind === 'agent' || item.kind === 'skill' || item.kind === 'command';
}
