/** The hash of each of a path's three states, or nothing where it has none. */
export interface States {
  wanted: string | undefined;
  onDisk: string | undefined;
  lastWritten: string | undefined;
}

export type Decision =
  | 'nothing'
  | 'write'
  | 'remove'
  /** The person's edit stands. */
  | 'keep'
  /** Both sides changed. */
  | 'merge'
  /** Something that we did not write is in the way. */
  | 'occupied';

export function decide({ wanted, onDisk, lastWritten }: States): Decision {
  if (onDisk === undefined) return wanted === undefined ? 'nothing' : 'write';
  if (lastWritten === undefined) return wanted === undefined ? 'nothing' : 'occupied';
  if (onDisk === wanted) return 'nothing';
  if (onDisk === lastWritten) return wanted === undefined ? 'remove' : 'write';
  return wanted === undefined || wanted === lastWritten ? 'keep' : 'merge';
}
