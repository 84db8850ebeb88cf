import { basename } from 'node:path/posix';
import { rememberedFor } from '../../core/remembered.ts';
import { lineCounter, type Text } from '../texts.ts';
import type { Danger } from './danger.ts';
import { findDangers } from './find-dangers.ts';
import { type Program, programsIn, scriptLanguage } from './programs.ts';

export interface LocatedDanger extends Danger {
  /** In the file, where `offset` is in the program's code. */
  line: number;
  program: Program;
}

/** The dangers of some programs of one file. */
function* dangersOf(programs: Iterable<Program>): Generator<LocatedDanger> {
  for (const program of programs) {
    const lineOf = lineCounter(program.code);
    for (const danger of findDangers(program.code, program.language))
      yield { ...danger, line: program.line + lineOf(danger.offset) - 1, program };
  }
}

/** By a script's bytes, and then by all else that decides how they are read. Many items may bring one script along. */
const inScript = rememberedFor((_: Buffer) => new Map<string, LocatedDanger[]>());

/** The dangers of every program in a file. */
export function dangersIn(text: Text): LocatedDanger[] {
  const language = scriptLanguage(text);
  if (!language) return [...dangersOf(programsIn(text))];
  const key = `${language} ${basename(text.path)}`;
  const dangers = inScript(text.bytes).get(key) ?? [...dangersOf(programsIn(text))];
  inScript(text.bytes).set(key, dangers);
  return dangers;
}
