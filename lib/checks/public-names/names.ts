export interface Parameter {
  name: string;
  optional: boolean;
  /** How a caller may give it. */
  by: 'position' | 'name' | 'either';
  /** It takes any number of arguments. */
  rest?: boolean;
  /** The function looks whether it was given before it uses it. */
  guarded?: boolean;
  type?: string | undefined;
}

/** What a caller can rely on in one name of a module, class or type. */
export interface PublicName {
  parameters?: Parameter[] | undefined;
  /** The signatures that are declared without a body. A caller may use any of them, and cannot see the implementation's. */
  overloads?: PublicName[] | undefined;
  /** The language does not say which parameters are optional. */
  loose?: boolean;
  /** Its declared type, or that of its result, as written. */
  type?: string | undefined;
  members?: Names | undefined;
  /** What a caller does with a member: calls a method, reads a property, or may assign to it as well. */
  use?: 'call' | 'read' | 'assign' | undefined;
  /** It is an interface or an alias, and no value. */
  isType?: boolean;
  /** It may have members that are not listed, such as inherited ones. */
  open?: boolean;
  /** A member of an interface that each implementation must have. */
  required?: boolean;
  /** `implied` can be reached, but nothing says that it is meant to be. `internal` is there for the module's own use. */
  standing?: 'implied' | 'internal' | undefined;
}

export type Names = Map<string, PublicName>;

/** Each entry is a line of evidence. */
export interface Differences {
  breaks: string[];
  /** What may break a caller, and takes a reader to judge. */
  doubts: string[];
  /** What looks like a break, with the reason that it is none. */
  notes: string[];
  added: string[];
  /** The bare names of the functions that have another parameter where they had one. */
  reshaped: string[];
}

export function noDifferences(): Differences {
  return { breaks: [], doubts: [], notes: [], added: [], reshaped: [] };
}

export function joinDifferences(parts: Differences[]): Differences {
  const all = (key: keyof Differences): string[] => [...new Set(parts.flatMap((part) => part[key]))];
  return {
    breaks: all('breaks'),
    doubts: all('doubts'),
    notes: all('notes'),
    added: all('added'),
    reshaped: all('reshaped'),
  };
}

/** For code that is not known to be public. */
export function asDoubts(found: Differences): Differences {
  return { ...found, breaks: [], doubts: [...found.breaks, ...found.doubts] };
}
