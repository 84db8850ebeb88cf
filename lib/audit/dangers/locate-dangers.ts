import { lineCounter } from '../texts.ts';
import type { Danger } from './danger.ts';
import { findDangers } from './find-dangers.ts';
import type { Program } from './programs.ts';

export interface LocatedDanger extends Danger {
  /** In the file, where `offset` is in the program's code. */
  line: number;
  program: Program;
}

/** The dangers of some programs of one file. */
export function* dangersOf(programs: Iterable<Program>): Generator<LocatedDanger> {
  for (const program of programs) {
    const lineOf = lineCounter(program.code);
    for (const danger of findDangers(program.code, program.language))
      yield { ...danger, line: program.line + lineOf(danger.offset) - 1, program };
  }
}
