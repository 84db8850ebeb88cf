import { agent, skill } from '../../support/items.ts';
import { ruleCases } from '../../support/rule-cases.ts';

const tidy = (body: string, files: Record<string, string> = {}, fields = {}) => ({
  'skills/tidy/SKILL.md': skill('tidy', fields, body),
  ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`skills/tidy/${file}`, text])),
});

ruleCases('craft/trigger', {
  'takes an occasion whose first word starts with "to"': [
    tidy('Tidy.', {}, { description: 'Use when tokens expire.' }),
    'PASS',
  ],
  'takes a moment to run it': [tidy('Tidy.', {}, { description: 'Tidies. Run it before a commit.' }), 'PASS'],
  'takes an event that it follows': [tidy('Tidy.', {}, { description: 'Tidies after the tests pass.' }), 'PASS'],
  'does not take the order of its work for one': [
    tidy('Tidy.', {}, { description: 'Cleans data before loading it.' }),
    'WARN',
  ],
  'does not take a topic for an occasion': [tidy('Tidy.', {}, { description: 'Explains when to tidy.' }), 'WARN'],
  'takes other wordings': [tidy('Tidy.', {}, { description: 'Tidies. Use this skill whenever imports move.' }), 'PASS'],
  'is not asked of a skill that the model cannot choose': [
    tidy('Tidy.', {}, { description: 'Tidies.', 'disable-model-invocation': true }),
    'N/A',
  ],
});

ruleCases('craft/paths', {
  "warns of a command that runs another skill's script": [
    tidy('```sh\npython ../other/run.py\n```'),
    'WARN',
    'out of the skill',
  ],
  'passes a command that climbs in the project': [tidy('```sh\ngit worktree add ../hotfix\n```'), 'PASS'],
  'warns of a path in a workspace': [tidy('Open /workspace/app/a.json.'), 'WARN', 'absolute'],
  "passes the installer's placeholders": [tidy('See ${REGISTRY_ROOT}/ref/a.md and ${CLAUDE_SKILL_DIR}/b.md.'), 'PASS'],
  'passes commands, routes and addresses': [
    tidy('Run /code-review on /api/users at https://example.com/home/a.'),
    'PASS',
  ],
  'passes a path in a container': [tidy('```dockerfile\nWORKDIR /home/app\n```'), 'PASS'],
  'passes a climb that stays in the skill': [tidy('Tidy.', { 'ref/a.md': 'See ../scripts/b.md.' }), 'PASS'],
  'warns of a climb out of it': [tidy('Tidy.', { 'ref/a.md': 'See ../../other/b.md.' }), 'WARN', 'out of the skill'],
  'warns of a climb from the skill folder': [tidy('```sh\ncat ${CLAUDE_SKILL_DIR}/../other/a\n```'), 'WARN'],
  'warns of a home path in a command': [tidy('```sh\ncat ~/notes.md\n```'), 'WARN', '`~/notes.md`'],
  'warns of a Windows path': [tidy('Open D:\\work\\a.md.'), 'WARN', 'absolute'],
  'warns of a doubled anchor': [tidy('Open {project-root}/./a.md.'), 'WARN', 'needless'],
});

const ZONES = '## Read Access\n- {project-root}/src\n## Write Access\n- ./out\n## Deny Zones\n- None';

ruleCases('craft/boundaries', {
  'is asked only where there is a memory system': [tidy('Tidy.'), 'N/A'],
  'passes plain paths and an empty zone': [tidy('Tidy.', { 'memory-system.md': ZONES }), 'PASS'],
  'warns of a zone outside the project': [
    tidy('Tidy.', { 'memory-system.md': `${ZONES}\n- \`./../x\`` }),
    'WARN',
    './../x',
  ],
});

const TEMPLATES = { 'assets/PERSONA-template.md': '', 'assets/CREED-template.md': '' };

ruleCases('craft/memory', {
  'names the template that is missing': [tidy('Tidy.', { ...TEMPLATES, 'scripts/init.py': '' }), 'WARN', '`BOND`'],
  'wants an init script': [tidy('Tidy.', { ...TEMPLATES, 'assets/BOND-template.md': '' }), 'WARN', 'init script'],
  'passes the whole set': [
    tidy('Tidy.', { ...TEMPLATES, 'assets/BOND-template.md': '', 'scripts/init-memory.sh': '' }),
    'PASS',
  ],
});

ruleCases('craft/activation', {
  'is asked only under On Activation': [tidy('1. Greet {user_name}.'), 'N/A'],
  'reports what is found, missing and out of order': [
    tidy('## On Activation\n\n1. Greet {user_name}.\n2. Load the config.\n3. Mention what memory holds.'),
    'WARN',
    'found: load config (line 9); missing: load memory; out of order: load config (needed on line 8)',
  ],
  'expects a memory system to be loaded': [
    tidy('## On Activation\n\n1. Greet.', { 'memory-system.md': '' }),
    'WARN',
    'load memory',
  ],
});

const FIVE = ['a', 'b', 'c', 'd', 'e'].map((name) => `- \`${name}.md\``).join('\n');
const chain = (...names: string[]) =>
  Object.fromEntries(
    names.map((name, at) => [
      `agents/${name}/agent.md`,
      agent(name, names[at + 1] ? { type: 'orchestrator', subagents: [names[at + 1]] } : {}),
    ]),
  );

ruleCases('craft/delegation', {
  'counts a list that no colon opens': [tidy(`Read the following files first.\n\n${FIVE}`), 'WARN', 'itself'],
  'counts what it must read': [tidy('You must read a.md, b.md, c.md, d.md and e.md.'), 'WARN', 'itself'],
  'counts what subagents read': [
    tidy('Use subagents to read a.md, b.md, c.md, d.md and e.md.'),
    'WARN',
    'does not bound',
  ],
  'counts the list under an instruction to read': [tidy(`Read these first:\n\n${FIVE}`), 'WARN', 'itself'],
  'passes four sources': [tidy('Read a.md, b.md, c.md and d.md.'), 'PASS'],
  'passes files that are written': [tidy(`Write these:\n\n${FIVE}`), 'PASS'],
  'passes files that are read on demand': [tidy(`Read one only when needed:\n\n${FIVE}`), 'PASS'],
  'wants a bound on what comes back': [tidy(`Use subagents. Read:\n\n${FIVE}`), 'WARN', 'does not bound'],
  'passes three levels of subagents': [chain('a', 'b', 'c'), 'PASS'],
  'warns of a fourth': [chain('a', 'b', 'c', 'd'), 'WARN', 'a → b → c → d'],
  'warns of an agent that cannot start the subagents it is told to': [
    { 'agents/a/agent.md': agent('a', {}, 'Launch a subagent for each file.') },
    'WARN',
    '`Agent`',
  ],
});

const PYTHON = `# /// script
# dependencies = []
# ///
import argparse, json, sys
argparse.ArgumentParser().add_argument("--verbose")
print("counting", file=sys.stderr)
print(json.dumps({}))
sys.exit(0)
`;
const TESTED = { 'scripts/count.py': PYTHON, 'scripts/tests/test_count.py': '' };
const BUILT =
  "#!/usr/bin/env node\n// Built from bin/count.ts of kit.\nf('--help','--verbose');stderr(JSON.stringify(1));process.exitCode=0";

ruleCases('craft/script', {
  'passes a script with every habit': [tidy('Count.', TESTED), 'PASS'],
  'does not hold an imported module to them': [
    tidy('Count.', { ...TESTED, 'scripts/count.py': `${PYTHON}import shared`, 'scripts/shared.py': 'X = 1' }),
    'PASS',
  ],
  'wants inline dependencies': [tidy('Count.', { ...TESTED, 'scripts/count.py': PYTHON.slice(13) }), 'WARN', 'PEP 723'],
  'warns of a prompt': [
    tidy('Count.', { ...TESTED, 'scripts/count.py': `${PYTHON}input("Sure?")` }),
    'WARN',
    'prompts',
  ],
  'warns of another exit code': [
    tidy('Count.', { ...TESTED, 'scripts/count.py': `${PYTHON}sys.exit(3)` }),
    'WARN',
    'exits with 3',
  ],
  'wants a test': [tidy('Count.', { 'scripts/count.py': PYTHON }), 'WARN', 'It lacks a test'],
  'finds the test beside the skills': [
    { ...tidy('Count.', { 'scripts/count.py': PYTHON }), 'test/tidy/count.test.ts': '' },
    'PASS',
  ],
  'asks no test of a bundle that was built elsewhere': [tidy('Count.', { 'scripts/count.mjs': BUILT }), 'PASS'],
  'asks for it where the bundle is built': [
    { ...tidy('Count.', { 'scripts/count.mjs': BUILT }), 'bin/count.ts': '' },
    'WARN',
    'a test',
  ],
});
