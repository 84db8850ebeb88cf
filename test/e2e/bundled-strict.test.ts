import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { Finding } from '../../lib/generated/output/finding.ts';
import { skill } from '../support/items.ts';
import { PACKAGE_ROOT, type Result, world } from '../support/world.ts';

function warnings({ json }: Result) {
  const findings: Finding[] = json.findings;
  return findings.flatMap(({ severity, rule, location, issue }) =>
    severity === 'info' ? [] : `${location.file}: ${rule}: ${issue}`,
  );
}

test('the bundled registry passes the strict audit with no WARN', async () => {
  const result = await world().run(['audit', PACKAGE_ROOT, '--strict', '--json']);
  expect(warnings(result)).toEqual([]);
  expect(result.json.items).toContainEqual(expect.objectContaining({ name: 'agent-audit', verdict: 'PASS' }));
});

test.each([
  ['user', 'install --all --strict --json', 'audit --user --strict --json'],
  ['project', 'install --all --strict --json --project', 'audit --strict --json'],
])('so does a copy installed in the %s scope, where there are no tests or sources', async (_, install, audit) => {
  const w = world();
  expect(warnings(await w.run(install))).toEqual([]);
  const result = await w.run(audit);
  expect(warnings(result)).toEqual([]);
  expect(result.json.roster.agents).toBe(fs.readdirSync(path.join(PACKAGE_ROOT, 'agents')).length);
});

test('install --strict stops at a house rule that a plain install lets by', async () => {
  const w = world({ 'source/skills/tidy/SKILL.md': skill('tidy') });
  const strict = await w.run('install tidy --from ../source --strict --json');
  expect(strict.code).toBe(1);
  expect(strict.json.blocked[0].findings).toContainEqual(expect.objectContaining({ rule: 'skill/steps' }));
  expect((await w.run('install tidy --from ../source')).code).toBe(0);
});
