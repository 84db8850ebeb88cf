import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadRules } from '../../lib/audit/presets.ts';
import type { Examples } from '../../lib/audit/rule.ts';
import { auditTree } from '../support/audit.ts';
import { PACKAGE_ROOT } from '../support/world.ts';

const rules = await loadRules();

async function examplesOf(id: string): Promise<Examples> {
  return (await import(path.join(PACKAGE_ROOT, `lib/audit/rules/${id}.ts`))).examples;
}

function filesUnder(folder: string) {
  const names = fs.readdirSync(path.join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' });
  return names.map((name) => name.replaceAll(path.sep, '/'));
}

describe.each(rules)('$id', ({ id }) => {
  /** `roster/cost` has a note for every item, so there only something graver counts. */
  async function findingsIn(tree: Record<string, string>, edit = (text: string) => text) {
    const files = Object.entries(tree).map(([name, text]) => [
      name.replace(/^registry\.json$/, '.claude/$&'),
      edit(text),
    ]);
    const { findings } = await auditTree(Object.fromEntries(files), { rules: [id] });
    return findings.filter((finding) => id !== 'roster/cost' || finding.severity !== 'info');
  }

  test('finds nothing in its passing example', async () => {
    expect(await findingsIn((await examplesOf(id)).pass)).toEqual([]);
  });

  test('finds the fault in its failing example, on the same line if it is saved with CRLF', async () => {
    const { fail } = await examplesOf(id);
    const findings = await findingsIn(fail);
    expect(findings).not.toEqual([]);
    const withCrlf = await findingsIn(fail, (text) => text.replaceAll('\n', '\r\n'));
    expect(withCrlf.map(({ location }) => location)).toEqual(findings.map(({ location }) => location));
  });
});

test('every rule module is on a list, under the id of its path', () => {
  const modules = filesUnder('lib/audit/rules').filter(
    (name) =>
      name.endsWith('.ts') &&
      fs.readFileSync(path.join(PACKAGE_ROOT, 'lib/audit/rules', name), 'utf8').includes('export const rule'),
  );
  expect(modules.sort()).toEqual(rules.map(({ id }) => `${id}.ts`).sort());
});

test('no bundle holds an example', async () => {
  const bundles = ['dist', 'skills'].flatMap((folder) =>
    filesUnder(folder).flatMap((name) => (/\.[cm]js$/.test(name) ? path.join(PACKAGE_ROOT, folder, name) : [])),
  );
  const code = bundles.map((file) => fs.readFileSync(file, 'utf8')).join('\n');
  expect(code).toContain('security/command');
  for (const { id } of rules) {
    const paths = Object.keys((await examplesOf(id)).fail).filter((name) => name.includes('/'));
    expect(
      paths.filter((name) => code.includes(`"${name}":`)),
      id,
    ).toEqual([]);
  }
});
