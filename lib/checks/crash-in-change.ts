import type { Change } from './change.ts';
import type { Failure } from './formats/test-output.ts';
import type { Run } from './workbench.ts';

const NODE_STACK = /^\w*Error\b.*(?:\n +at .*)+/gm;
/** The last frame of what pytest prints for a file that it could not collect, with the error under it. */
const PYTEST_FRAME = /^(\S+\.py:\d+): in .*\n(?: {4}.*\n)*E {3}(\w.*)/gm;

/** An error that ended a run, or kept a file of tests from loading, and was thrown in the code that the change edits. */
export function crashInChange({ output, code }: Run, change: Change): Failure | undefined {
  if (code === 0) return undefined;
  const edited = change.files.flatMap(({ role, base }) => (role === 'source' && base ? `${base.path}:` : []));
  const stacks = [
    ...[...output.matchAll(NODE_STACK)].map(([stack]) => stack),
    ...[...output.matchAll(PYTEST_FRAME)].map(([, place, error]) => `${error}\n    at ${place}`),
  ];
  const detail = stacks.find((stack) => !stack.startsWith('SyntaxError') && edited.some((at) => stack.includes(at)));
  return detail ? { name: 'The run crashed', detail, unloaded: false } : undefined;
}
