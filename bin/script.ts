import type { Define } from '../lib/cli/context.ts';
import { runScript } from '../lib/cli/program.ts';
import { hostEnvironment, hostTerminal } from './host.ts';

/** The whole of a skill script's entry point. */
export async function main(name: string, define: Define): Promise<void> {
  process.exitCode = await runScript(name, define, process.argv.slice(2), hostEnvironment(), hostTerminal());
}
