import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT, snapshot, world } from '../support/world.ts';

// `dot-claude` is what the first lockfile format installed from `team`, for Claude Code alone. Never regenerate it.
const FIXTURE = path.join(PACKAGE_ROOT, 'test/fixtures/locked-project');

test('a lockfile written when Claude Code was the only target still syncs to the same bytes', async () => {
  const kept = (name: string) => fs.readFileSync(path.join(FIXTURE, 'dot-claude', name));
  const w = world({
    'project/.claude/registry.json': kept('registry.json'),
    'project/.claude/registry.lock.json': kept('registry.lock.json'),
  });
  fs.cpSync(path.join(FIXTURE, 'team'), w.at('project/team'), { recursive: true });

  for (const command of ['sync --frozen', 'update']) {
    const { code, stderr } = await w.run(command);
    expect(code, stderr).toBe(0);
    expect(w.snapshot('project/.claude', { skip: /^\.registry$/ })).toEqual(snapshot(path.join(FIXTURE, 'dot-claude')));
  }
  expect(fs.readdirSync(w.project).sort()).toEqual(['.claude', 'team']);
});
