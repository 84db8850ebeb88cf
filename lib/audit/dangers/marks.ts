import type { DangerKind } from './danger.ts';

/**
 * A program is followed with plain strings as its values. What cannot be known is one of these marks, which travels
 * through variables, pipes and joins as any character would. They are Unicode noncharacters, so no real text has them.
 */
export const MARK = {
  unknown: '\ufdd0',
  home: '\ufdd1',
  download: '\ufdd2',
  decoded: '\ufdd3',
  socket: '\ufdd4',
  /** A whole file of credentials, or the whole environment. */
  credentials: '\ufdd5',
  /** Lines picked from such a file, which is also how an honest script finds its one token. */
  excerpt: '\ufdd6',
  /** What a shell prints while it waits for commands. */
  session: '\ufdd7',
  /** Beside `credentials`, when they are a person's own and not a project's. */
  personal: '\ufdd8',
  /** Text that `rev` turned round. It hides a command, unless a second `rev` turns it back. */
  reversed: '\ufdd9',
} as const;

const TRAVELLING = Object.values(MARK).filter((mark) => mark !== MARK.unknown && mark !== MARK.home);
const HAS_TRAVELLING = new RegExp(`[${TRAVELLING.join('')}]`);

/** What is left of a value after a step that we cannot follow. */
export function marksOf(value: string): string {
  return HAS_TRAVELLING.test(value) ? TRAVELLING.filter((mark) => value.includes(mark)).join('') : MARK.unknown;
}

export function isOnlyMarks(value: string): boolean {
  return /^[\ufdd0-\ufdd9]*$/.test(value);
}

export function without(value: string, ...marks: string[]): string {
  return marks.reduce((rest, mark) => rest.replaceAll(mark, ''), value) || MARK.unknown;
}

/** What is wrong with running a value as code. A mark further in is an argument of something, not the code. */
export function dangerOfRunning(value: string): DangerKind | undefined {
  const [lead = ''] = /^[\s\ufdd0-\ufdd9]*/.exec(value) ?? [];
  if (value[lead.length] === '/') return undefined;
  if (lead.includes(MARK.socket)) return 'reverse-shell';
  if (lead.includes(MARK.download)) return 'download';
  return lead.includes(MARK.decoded) || lead.includes(MARK.reversed) ? 'decoded' : undefined;
}
