import { markdown } from '../../support/items.ts';
import { ruleCases } from '../../support/rule-cases.ts';

const reviewer = (body: string, name = 'test-review', description = 'Use when tests change.') => ({
  [`agents/${name}.md`]: markdown({ name, description }, body),
});

const SKIP_JSON = '`{"status": "skip", "issues": [], "summary": "No tests"}`';

ruleCases('review/output', {
  'takes a sentence that names the keys': [reviewer('Answer in JSON with `status`, `issues` and `summary`.'), 'PASS'],
  'is not asked of an agent that reviews nothing': [reviewer('Write tests.', 'tester'), 'N/A'],
  'knows a review agent by its status line': [
    reviewer('`{"status": "pass|warn|fail|skip"}`', 'guard'),
    'FAIL',
    '`issues` and `summary`',
  ],
  'takes a format that spans a fence': [
    reviewer('```json\n{\n"status": "pass",\n\n"issues": [],\n"summary": ""\n}\n```'),
    'PASS',
  ],
  'does not take the skip answer for the format': [reviewer(`Return ${SKIP_JSON} when idle.`), 'FAIL'],
});

ruleCases('review/severity', {
  'takes a table whose columns are padded': [
    reviewer('| error      | breaks |\n| warning    | risks  |\n| suggestion | tidies |'),
    'PASS',
  ],
  'takes a heading for each': [reviewer('### Error\nBreaks.\n### Warning\nRisks.\n### `suggestion`\nTidies.'), 'PASS'],
  'takes a table': [reviewer('| error | breaks |\n| warning | risks |\n| suggestion | tidies |'), 'PASS'],
  'takes bullets': [reviewer('- **error**: breaks\n- `warning` — risks\n- suggestion - tidies'), 'PASS'],
  'names the level that has no meaning': [
    reviewer('- A break → `error`\n- A risk → `warning`'),
    'FAIL',
    'for `suggestion`',
  ],
  'does not take a list of levels for their meanings': [reviewer('`{"severity": "error|warning|suggestion"}`'), 'FAIL'],
});

ruleCases('review/detect', {
  'does not take the list of what it leaves alone': [reviewer('## What not to flag\n\n- Style'), 'WARN'],
  'takes another title for the list': [reviewer('## What to flag\n\n- Sleeps'), 'PASS'],
  'warns of an empty section': [reviewer('## Detect\n\n## Ignore\n\nStyle.'), 'WARN', 'is empty'],
  'does not see a heading in a fence': [reviewer('```\n## Detect\n- Sleeps\n```'), 'WARN'],
});

ruleCases('review/ignore', {
  'takes a sentence': [reviewer('Naming is handled by other agents.'), 'PASS'],
});

ruleCases('review/self-contained', {
  'fails a limit that a check takes from a file': [
    reviewer('## Detect\n\n- Files over the limit in config/limits.yml'),
    'FAIL',
  ],
  'fails values from a dotfile': [reviewer('Use the values in `.reviewrc`.'), 'FAIL'],
  'fails a path under config/': [reviewer('Thresholds: config/limits.yml'), 'FAIL', 'config/limits.yml'],
  'fails any other file of settings': [reviewer('Load your thresholds from `team-settings.yaml`.'), 'FAIL'],
  'passes a config file that is under review': [
    reviewer('## Detect\n\n- Secrets in `config/` or `.circleci/config.yml`'),
    'PASS',
  ],
  "passes the reviewed project's own config": [reviewer('Read `tsconfig.json` for the compiler options.'), 'PASS'],
  'passes a ban': [reviewer('Never read `review-config.json`.'), 'PASS'],
});

ruleCases('review/file-scope', {
  'is not asked of a reviewer of any language': [reviewer('Look.', 'security-review', 'SQL injection and XSS.'), 'N/A'],
  'is not asked of a reviewer of several': [reviewer('Look.', 'api-review', 'Python and Java APIs.'), 'N/A'],
  'finds the language in the description': [reviewer('Look.', 'borrow-review', 'Borrowing in Rust.'), 'WARN'],
  'takes a scope in words': [reviewer('Scope: TypeScript files only.', 'ts-review'), 'PASS'],
});

ruleCases('review/skip', {
  'wants the JSON': [reviewer('## Skip\n\n- No tests'), 'WARN', 'skip JSON'],
  'wants the conditions': [reviewer(`## Skip\n\nReturn ${SKIP_JSON}.`), 'WARN', 'when to skip'],
  'does not take a case of another section': [reviewer('## Detect\n\n### Skip (clean)'), 'WARN', 'no `## Skip`'],
});
