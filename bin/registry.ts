import { runCli } from '../lib/cli/run.ts';
import { hostEnvironment, hostTerminal } from './host.ts';

/** The bundle is a function, and `launch.ts` passes this to it. */
declare const PACKAGE_ROOT: string;

runCli(process.argv.slice(2), hostEnvironment(PACKAGE_ROOT), hostTerminal()).then((exitCode) => {
  process.exitCode = exitCode;
});
