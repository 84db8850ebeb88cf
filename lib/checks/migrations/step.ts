/** Why an operation is unsafe while the old code is still serving, and what to do instead. */
export const HAZARDS = {
  drop: 'drops what the running code may still use; stop using it first, and drop it in a later release',
  rename: 'renames what the running code still uses; add the new name, move over, and drop the old one later',
  notNull: 'is NOT NULL without a default, so old rows and old code fail; give it a default or allow null',
  index: 'blocks writes while it builds an index; build the index concurrently',
} as const;

/** What a file cannot settle by itself. */
export const DOUBTS = {
  alter: 'alters a column, which may rewrite the table or reject old rows',
  removal: 'drops a function, sequence or type, which the running code may still use',
  dynamic: 'runs SQL that is built at run time',
} as const;

export type Risk = keyof typeof HAZARDS | keyof typeof DOUBTS;

/** An operation of a migration that matters to its safety. */
export interface Step {
  /** `create` makes a table, on which anything that follows is safe. */
  kind: Risk | 'create';
  table: string | undefined;
  /** The operation as it is written, and where it starts in the file. */
  text: string;
  offset: number;
}
