import { markdown, skill } from '../../support/items.ts';
import { ruleCases } from '../../support/rule-cases.ts';

const tidy = (body: string, fields = {}) => ({ 'skills/tidy/SKILL.md': skill('tidy', fields, body) });
const command = (body: string, fields = {}) => ({
  '.claude/commands/tidy.md': markdown({ description: 'Use when untidy.', ...fields }, body),
});

const PROCEDURE = 'Tidy the imports. '.repeat(120);

ruleCases('skill/role', {
  'takes a heading': [tidy('## Role: worker'), 'PASS'],
  'takes a quoted line': [tidy('> Role: worker'), 'PASS'],
  'takes the frontmatter': [tidy('Tidy.', { role: 'worker' }), 'PASS'],
  'takes a role that opens a paragraph': [tidy('**Role:** Orchestrator. It routes work.'), 'PASS'],
  'warns of another role': [tidy('Role: helper'), 'WARN', '"helper"'],
  'holds a long command to it': [command(PROCEDURE), 'WARN'],
  'spares a short one': [command('Follow skills/tidy/SKILL.md for $ARGUMENTS.'), 'N/A'],
  "spares an agent's slash command": [
    { ...command(PROCEDURE, { 'disable-model-invocation': true }), '.claude/agents/tidy.md': skill('tidy') },
    'N/A',
  ],
  "reads a command skill's commands, not its README": [
    {
      'skills/kit/README.md': skill('kit'),
      'skills/kit/commands/run.md': markdown({ description: 'Runs.' }, 'Role: worker'),
    },
    'PASS',
  ],
});

const constrained = (role: string, constraint: string) => tidy(`Role: ${role}\n\n## Constraints\n\n- ${constraint}`);

ruleCases('skill/constraints', {
  'passes an orchestrator that may not do the work': [constrained('orchestrator', "Don't fix it yourself."), 'PASS'],
  'warns of one that is told to do it': [constrained('orchestrator', 'Do the work yourself.'), 'WARN', 'delegates'],
  'passes an orchestrator that delegates': [constrained('orchestrator', 'Delegate each review.'), 'PASS'],
  'warns of one that does not': [constrained('orchestrator', 'Be quick.'), 'WARN', 'delegates'],
  'passes a worker that returns JSON': [constrained('worker', 'Return JSON.'), 'PASS'],
  'warns of one that does not say so': [constrained('worker', 'Be quick.'), 'WARN', 'returns JSON'],
  'only remarks on a worker that writes for people': [
    constrained('worker', 'Be quick.\n\n## Output\n\nA memo.'),
    'PASS',
  ],
  'only remarks on a method that has no output': [constrained('worker', 'Be quick.\n\n## Anti-Patterns'), 'PASS'],
  'only remarks on a policy for an orchestrator': [constrained('orchestrator', 'Ask.\n\n## Philosophy'), 'PASS'],
  'warns of one with steps': [constrained('orchestrator', 'Ask.\n\n## Philosophy\n\n## Steps'), 'WARN', 'delegates'],
  'takes a review of the edits for validation': [
    constrained('implementation', 'Edit little. Review the changed files.'),
    'PASS',
  ],
  'names the one duty that is unsaid': [
    constrained('implementation', 'Make minimal edits.'),
    'WARN',
    'that it validates',
  ],
  'warns of no section, whatever the role': [tidy('Tidy.'), 'WARN', 'no constraints'],
});

ruleCases('skill/steps', {
  'takes a numbered list under Usage': [tidy('## Usage\n\n1. Sort.\n2. Test.'), 'PASS'],
  'takes numbered headings': [tidy('## Step 1: Sort\n\n## Step 2: Test'), 'PASS'],
  'takes a single step': [tidy('## Steps\n\n### 1. Sort'), 'PASS'],
  'does not take numbered constraints': [tidy('## Worker constraints\n\n1. Be quick.\n2. Be kind.'), 'FAIL'],
  'does not take advice for steps': [
    tidy('## Best Practices\n\n1. Sort.\n2. Test.\n\n## Next Steps\n\n1. Rest.'),
    'FAIL',
  ],
  'does not take a list in a fence': [tidy('```\n1. Sort\n2. Test\n```'), 'FAIL'],
});

ruleCases('skill/arguments', {
  'takes the shortest word of it': [tidy('No arguments.'), 'PASS'],
  'takes a hint that the prompt uses': [tidy('Tidy $ARGUMENTS.', { 'argument-hint': '<file>' }), 'PASS'],
  'does not take a hint that the model never sees': [tidy('Tidy.', { 'argument-hint': '<file>' }), 'WARN'],
  'does not take the bare variable': [tidy('Arguments: $ARGUMENTS'), 'WARN'],
  'only remarks on a reference': [tidy('## Core Concepts'), 'PASS'],
  'warns of a reference that takes some': [tidy('## Core Concepts\n\nApply them to $ARGUMENTS.'), 'WARN'],
  'warns of one with a procedure, which might': [tidy('## Core Concepts\n\n## Steps'), 'WARN'],
  'takes word that there are none': [tidy('It takes no arguments.'), 'PASS'],
  'is not asked of a skill that nobody can type': [tidy('Tidy.', { 'user-invocable': false }), 'N/A'],
});

ruleCases('skill/output', {
  'is asked when a step reports': [tidy('1. Look.\n2. Report what you found.'), 'WARN'],
  'is not asked of a skill that reports nothing': [
    tidy('Tidy.', { description: 'Use when a user reports a bug.' }),
    'N/A',
  ],
  'is asked when the description promises a report': [
    tidy('Look.', { description: 'Reports unused imports.' }),
    'WARN',
  ],
  'takes a layout under a report step': [tidy('### 2. Report\n\n| file | count |\n|---|---|'), 'PASS'],
});

ruleCases('skill/concise', {
  'takes a brief last word': [tidy('Briefly confirm that it is done.'), 'PASS'],
  'takes a brief summary': [tidy('Give the user a brief summary.'), 'PASS'],
  'does not take a brief to read': [tidy('Read a brief from the user.'), 'WARN'],
  'takes other words for it': [tidy('Keep the answer short.'), 'PASS'],
});

ruleCases('skill/validation', {
  'is not asked of a skill that forbids edits': [tidy('- Never plan and edit the code.'), 'N/A'],
  'is asked of an implementation skill': [tidy('Role: implementation'), 'WARN'],
  'is not asked of one that edits only settings': [
    tidy('Role: implementation\n\nAdd the plugin and its source to settings.json.'),
    'N/A',
  ],
  'is asked of one that edits more': [tidy('Role: implementation\n\nUpdate package.json and index.ts.'), 'WARN'],
  'takes a step that validates': [tidy('Role: implementation\n\n1. Edit.\n2. Validate the result.'), 'PASS'],
  'takes a command': [tidy('Role: implementation\n\n```sh\nnpm test\n```'), 'PASS'],
  'does not take a ban for a step': [tidy('Role: implementation\n\nDo not run the tests.'), 'WARN'],
});
