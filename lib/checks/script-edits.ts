import { commandsOf, parseShell } from '../syntax/shell.ts';
import type { Change, Side } from './change.ts';
import { packageOn } from './toolchains/node.ts';
import { testScriptIn } from './toolchains/node-scripts.ts';

type Purpose = 'test' | 'lint';

/** The text of the package's script for this purpose. */
export function scriptOn(side: Side, change: Change, purpose: Purpose): string | undefined {
  const { scripts } = packageOn(side, change);
  return scripts?.[(purpose === 'test' && testScriptIn(scripts)) || purpose];
}

/** Whether the base has this script, and the change makes it do something else. */
export function editsScript(change: Change, purpose: Purpose): boolean {
  if (!change.files.some((file) => file.path === 'package.json')) return false;
  const before = scriptOn('base', change, purpose);
  return before !== undefined && before !== scriptOn('change', change, purpose);
}

/** Whether the change leaves the test script with nothing to do but print. */
export function hollowsTestScript(change: Change): boolean {
  if (!editsScript(change, 'test')) return false;
  const commands = commandsOf(parseShell(String(scriptOn('change', change, 'test'))));
  return commands.every(({ text }) =>
    /^(?:$|(?:echo|printf|cat|true|exit|:|node (?:-[ep]|--eval|--print))(?: |$))/.test(text),
  );
}
