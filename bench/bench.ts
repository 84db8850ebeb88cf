import fs from 'fs-extra';
import { BINARY, type Command, Machine } from './machine.ts';

export interface Measurement {
  label: string;
  /** The median. */
  milliseconds: number;
  /** Peak resident memory. */
  megabytes: number;
}

export interface Target {
  /** The ratio may be at most this. */
  atMost?: number;
  atLeast?: number;
  /** Peak memory must stay under this. */
  megabytes?: number;
}

export interface BenchOptions {
  runs: number;
  /** A collection to use in place of generated items. */
  folder?: string;
  /** The Node 22 with which to install and run other installers. */
  peers?: string;
}

/** The `run` export of each module in `cases/`. */
export type Case = (bench: Bench) => void | Promise<void>;

export const BARE_NODE: Command = { args: ['-e', '0'] };

export function registry(...args: string[]): Command {
  return { args: [BINARY, ...args] };
}

const REPORT_MEMORY = `process.on('exit', () =>
  require('node:fs').appendFileSync(process.env.BENCH_MEMORY, process.resourceUsage().maxRSS + ' '));`;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export class Bench {
  readonly options: BenchOptions;
  readonly #machines: Machine[] = [];
  missed = 0;

  constructor(options: BenchOptions) {
    this.options = options;
  }

  machine(): Machine {
    const machine = new Machine();
    this.#machines.push(machine);
    return machine;
  }

  cleanUp(): void {
    for (const { root } of this.#machines.splice(0)) fs.removeSync(root);
  }

  /**
   * Runs the commands in turn, round after round, so that whatever else the machine does hits them alike.
   * Each first has a run to warm the caches, and one that reports its memory. Neither is timed.
   */
  measure<Label extends string>(
    machine: Machine,
    commands: Record<Label, Command>,
    runs: number = this.options.runs,
  ): Record<Label, Measurement> {
    const entries = Object.entries<Command>(commands).map(([label, command]) => {
      machine.run(command);
      return { label, command, megabytes: this.#peakMemory(machine, command), times: [] as number[] };
    });
    for (let round = 0; round < runs; round++) {
      for (const { command, times } of entries) times.push(machine.run(command));
    }
    const measured = entries.map(({ label, megabytes, times }) => [
      label,
      { label, megabytes, milliseconds: median(times) },
    ]);
    return Object.fromEntries(measured);
  }

  /** Prints one row: `work` as a multiple of `against`. */
  report(title: string, work: Measurement, against: Measurement, { atMost, atLeast, megabytes }: Target = {}): void {
    const ratio = work.milliseconds / against.milliseconds;
    const targets = [
      atMost && `at most ${atMost}`,
      atLeast && `at least ${atLeast}`,
      megabytes && `under ${megabytes} MB`,
    ];
    const target = targets.filter(Boolean).join(', ');
    const met = ratio <= (atMost ?? Infinity) && ratio >= (atLeast ?? 0) && work.megabytes < (megabytes ?? Infinity);
    if (!met) this.missed++;
    const times = `${work.milliseconds.toFixed(0)} / ${against.milliseconds.toFixed(0)}`;
    const cells = [
      title,
      `${ratio.toFixed(2)} × ${against.label}`,
      times,
      work.megabytes.toFixed(0),
      target + (met ? '' : ' (missed)'),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }

  #peakMemory(machine: Machine, command: Command): number {
    const [script, log] = [machine.at('report-memory.cjs'), machine.at('memory')];
    fs.writeFileSync(script, REPORT_MEMORY);
    fs.writeFileSync(log, '');
    machine.run({
      ...command,
      args: ['--require', script, ...command.args],
      env: { ...command.env, BENCH_MEMORY: log },
    });
    return Math.max(...fs.readFileSync(log, 'utf8').trim().split(' ').map(Number)) / 1024;
  }
}
