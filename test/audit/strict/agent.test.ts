import { markdown, skill } from '../../support/items.ts';
import { ruleCases } from '../../support/rule-cases.ts';

const tester = (body: string, fields = {}) => ({
  'agents/tester.md': markdown({ name: 'tester', description: 'Use when testing.', ...fields }, body),
});

const GUIDELINES = '## Behavioral Guidelines\n\n- Ask first.';

ruleCases('agent/effort', {
  'tells a tier its band': [tester('Test.', { model: 'haiku' }), 'WARN', 'is low'],
  'finds the tier in a model id': [tester('Test.', { model: 'claude-opus-4-1' }), 'WARN', 'is high'],
  'warns of a value outside the bands': [tester('Test.', { effort: 'max' }), 'WARN', '"max"'],
  'warns when the body restates it': [tester('**Effort:** low', { effort: 'low' }), 'WARN', 'The body'],
  'passes other talk of effort': [tester('Effort: estimate it in days.', { effort: 'low' }), 'PASS'],
});

ruleCases('agent/context', {
  'takes bold, code and a remark': [tester('**Context needs:** `full-file` (and the plan)'), 'PASS'],
  'warns when the choice was never made': [tester('Context needs: diff-only|full-file|project-structure'), 'WARN'],
  'does not see the line in a fence': [tester('```\nContext needs: diff-only\n```'), 'WARN'],
});

ruleCases('agent/persona', {
  'is asked only of a team agent': [tester('# Tester'), 'N/A'],
  'fails a persona below the first section': [tester(`# Tester\n\n${GUIDELINES}\n\nYou are a tester.`), 'FAIL'],
  'needs no title': [tester(`You are a tester.\n\n${GUIDELINES}`), 'PASS'],
});

ruleCases('agent/output-discipline', {
  'warns of the stock phrase': [
    tester(`## Output discipline\n- Write plans, designs, ADRs, reports to files.\n${GUIDELINES}`),
    'WARN',
  ],
  'passes it in a later bullet': [
    tester(`## Output discipline\n- Tests.\n- No plans, designs, ADRs, reports.\n${GUIDELINES}`),
    'PASS',
  ],
});

const citing = (body: string) => ({
  ...tester(body, { cites: ['limits'] }),
  'knowledge/limits.md': '150 lines, 80%, 40.5 and 1,000.',
});

ruleCases('agent/citation', {
  'finds each form of number': [citing('It MUST be 150, 80%, 40.5 or 1000.'), 'PASS'],
  'does not find a number inside a longer one': [citing('It MUST be under 50.'), 'WARN', '50 is not in'],
  'tells a share from a count': [citing('It SHOULD be 150%.'), 'WARN', '150%'],
  'skips issues, list marks, names and versions': [citing('7. You MUST see #99, UTF-8, v2.3.4 and step 6.'), 'PASS'],
  'skips fences and quotes': [citing('```\nMUST be 7\n```\n\n> MUST be 8\n\nNEVER say "9 of them".'), 'PASS'],
  'skips a lower-case must': [citing('It must be 7.'), 'PASS'],
  'reads a cited skill': [
    { ...tester('ALWAYS 12.', { cites: ['dozen'] }), 'skills/dozen/SKILL.md': skill('dozen', {}, '12') },
    'PASS',
  ],
  'warns of numbers with no cites': [tester('NEVER pass 12.'), 'WARN', 'no `cites`'],
  'warns of an unknown source': [tester('Test.', { cites: ['nowhere'] }), 'WARN', '"nowhere"'],
  'reads nothing outside knowledge/': [{ ...tester('Test.', { cites: ['../notes'] }), 'notes.md': '1' }, 'WARN'],
  'is never a FAIL': [
    { ...tester('NEVER pass 12.'), 'registry.json': '{"audit": {"rules": {"agent/citation": "high"}}}' },
    'WARN',
  ],
});

ruleCases('style/description-colon', {
  'fails an agent too': [tester('Test.', { description: 'Use when: tests fail' }), 'FAIL'],
});
