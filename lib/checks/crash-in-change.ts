import type { Change } from './change.ts';
import type { Failure } from './formats/test-output.ts';
import type { Run } from './workbench.ts';

const NODE_STACK = /^\w*Error\b.*(?:\n +at .*)+/gm;
/** What V8 prints when it gives up, as it does in a loop that never ends and keeps what it makes. */
const OUT_OF_MEMORY = /JavaScript heap out of memory|Fatal JavaScript (?:invalid size error|out of memory)/;
/** The last frame of what pytest prints for a file that it could not collect, with the error under it. */
const PYTEST_FRAME = /^(\S+\.py):\d+: in .*\n(?: {4}.*\n)*E {3}(\w.*)/m;

function editedCode({ files }: Change): string[] {
  return files.flatMap(({ role, base }) => (role === 'source' && base ? base.path : []));
}

/** An error that ended a run of Node, and was thrown in, or through, the code that the change edits. */
export function crashOfRun({ output, code }: Run, change: Change): Failure | undefined {
  const edited = editedCode(change);
  const stacks = code === 0 ? [] : [...output.matchAll(NODE_STACK)].map(([stack]) => stack);
  const detail = stacks.find(
    (stack) => !stack.startsWith('SyntaxError') && edited.some((file) => stack.includes(`${file}:`)),
  );
  return detail ? { name: 'The run crashed', detail, unloaded: false } : undefined;
}

export function ranOutOfMemory({ output, code }: Run): boolean {
  return code !== 0 && OUT_OF_MEMORY.test(output);
}

/**
 * A file of Python tests that did not load, as a failure like any other if the edited code threw the error. Where the
 * change brings a new file, the error may only be for want of that.
 */
export function crashAtLoad({ name, unloaded }: Failure, { output }: Run, change: Change): Failure | undefined {
  if (!unloaded || change.files.some(({ base, role }) => !base && role !== 'test' && role !== 'document'))
    return undefined;
  const [report = ''] = output.split(` ERROR collecting ${name} `, 2)[1]?.split(/^[_=]+ /m, 1) ?? [];
  const [, file = '', detail = ''] = PYTEST_FRAME.exec(report) ?? [];
  return editedCode(change).includes(file) ? { name, detail, unloaded: false } : undefined;
}
