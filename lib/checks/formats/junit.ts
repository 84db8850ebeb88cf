import type { Failure, TestTotals } from './test-output.ts';
import { elementsOf } from './xml.ts';

export async function readJunit(xml: string): Promise<TestTotals> {
  const failures: Failure[] = [];
  let passed = 0;
  let open: string | undefined;
  for (const { name, attributes, text } of await elementsOf(xml, 'test report')) {
    if (name === 'testcase') {
      open = [attributes.classname, attributes.name].filter(Boolean).join(' ');
      passed++;
    } else if (open !== undefined && ['failure', 'error', 'skipped'].includes(name)) {
      if (name !== 'skipped')
        failures.push({ name: open, detail: `${attributes.message ?? ''}\n${text}`, unloaded: false });
      open = undefined;
      passed--;
    }
  }
  return { passed, failed: failures.length, failures };
}
