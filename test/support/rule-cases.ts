import { describe, expect, test } from 'vitest';
import { verdictBy } from '../../lib/audit/engine.ts';
import type { Verdict } from '../../lib/audit/severity.ts';
import { runAudit } from '../../lib/operations/audit.ts';
import { inProject } from './audit.ts';
import { world } from './world.ts';

/** A tree, the worst verdict that the rule should give any of its items, and words that a finding should have. */
type Case = [files: Record<string, string>, verdict: Verdict, words?: string];

const WORST_FIRST: Verdict[] = ['FAIL', 'WARN', 'PASS', 'N/A'];

/** One test for each case, named by its key. */
export function ruleCases(id: string, cases: Record<string, Case>) {
  describe(id, () => {
    for (const [behaviour, [{ 'registry.json': manifest = '{}', ...files }, verdict, words = '']] of Object.entries(
      cases,
    )) {
      test(behaviour, async () => {
        const { environment } = world({ ...inProject(files), 'home/.claude/registry.json': manifest });
        const { rows, findings } = (await runAudit(environment, { paths: ['.'], rules: [id] })).result;
        const issues = findings.map(({ issue }) => issue).join('\n');
        expect(
          WORST_FIRST.find((worst) => rows.some((row) => verdictBy(id, row) === worst)),
          issues,
        ).toBe(verdict);
        expect(issues).toContain(words);
      });
    }
  });
}
