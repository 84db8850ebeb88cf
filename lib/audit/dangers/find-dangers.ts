import { traceCode } from './code.ts';
import type { Danger, DangerKind, Files, Language, Tracer } from './danger.ts';
import { TracedFiles } from './files.ts';
import { dangerOfRunning, MARK, marksOf } from './marks.ts';
import { tracePowerShell } from './powershell.ts';
import { traceShell } from './shell.ts';

/** How many times a program may hand a program to another. */
const MAX_NESTING = 6;
/** How many times its own length a program may repeat through its variables. This keeps the work linear. */
const REPEATS = 8;

/** What one run of a program has left behind. */
interface Effects {
  dangers: Map<string, Danger>;
  files: Files;
}

function noEffects(): Effects {
  return { dangers: new Map(), files: new TracedFiles() };
}

/**
 * The dangerous things that a program would do. Nothing is run: the program is parsed and its values are followed, so a
 * comment, a message or a pattern that only names a command is not mistaken for one.
 */
export function findDangers(text: string, language: Language): Danger[] {
  let allowance = REPEATS * text.length + 65_536;

  function recall(value: string): string {
    if (value.length <= 64) return value;
    allowance -= value.length;
    return allowance > 0 ? value : MARK.unknown;
  }

  /** A program inside a string has no place of its own, so its dangers are put where the string is run. */
  function tracerAt(effects: Effects, depth: number, place?: number): Tracer {
    const tracer: Tracer = {
      files: effects.files,
      recall,
      report(kind: DangerKind, at: number): void {
        const offset = place ?? at;
        effects.dangers.set(`${kind} ${offset}`, { kind, offset });
      },
      run(inner: Language, program: string, offset: number, input: string = ''): string {
        const danger = dangerOfRunning(program);
        if (danger) tracer.report(danger, offset);
        if (danger || depth >= MAX_NESTING || program === '') return marksOf(input);
        return trace(program, inner, tracerAt(effects, depth + 1, place ?? offset), input);
      },
      isDangerous(inner: Language, program: string): boolean {
        const supposed = noEffects();
        tracerAt(supposed, depth).run(inner, program, 0);
        return supposed.dangers.size > 0;
      },
    };
    return tracer;
  }

  const effects = noEffects();
  trace(text, language, tracerAt(effects, 0), '');
  return [...effects.dangers.values()].sort((a, b) => a.offset - b.offset);
}

function trace(text: string, language: Language, tracer: Tracer, input: string): string {
  if (language === 'shell') return traceShell(text, tracer, input);
  if (language === 'powershell') return tracePowerShell(text, tracer);
  return traceCode(text, language, tracer, input);
}
