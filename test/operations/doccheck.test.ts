import { expect, test } from 'vitest';
import { validate } from '../../lib/generated/output/doccheck.validate.js';
import { doccheck } from '../../lib/operations/doccheck.ts';
import { world } from '../support/world.ts';

const PROJECT = {
  'project/package.json': '{"scripts": {"build": "tsc"}}',
  'project/scripts/ok.sh': { script: '' },
  'project/scripts/plain.sh': '',
  'project/web/package.json': '{"scripts": {"dev": "vite"}}',
  'project/web/serve.js': '',
};
const fence = (script: string) => `# Title\n\n\`\`\`sh\n${script}\n\`\`\`\n`;

function issuesOf(page: string) {
  const { environment } = world({ ...PROJECT, 'project/README.md': page });
  return doccheck(environment).findings.map(({ location, issue }) => `${location.line}: ${issue}`);
}

test.each([
  ['./scripts/gone.sh', '4: ./scripts/gone.sh does not exist'],
  ['FOO=1 sudo scripts/gone.sh', '4: scripts/gone.sh does not exist'],
  ['node gone.js', '4: gone.js does not exist'],
  ['python3 -u gone.py', '4: gone.py does not exist'],
  ['pip install -r requirements.txt', '4: requirements.txt does not exist'],
  ['git init\n./scripts/gone.sh', '5: ./scripts/gone.sh does not exist'],
  ['cat "docs/read me.md"', '4: docs/read me.md does not exist'],
  ['tool \\\n  --config=conf/gone.json', '5: conf/gone.json does not exist'],
  ['cp .env.example .env', '4: .env.example does not exist'],
  ['tool < gone.txt', '4: gone.txt does not exist'],
  ['cd gone\n./after.sh', '4: gone does not exist'],
  ['cd web && ./scripts/ok.sh', '4: ./scripts/ok.sh does not exist'],
  ['mkdir -p scripts\n./scripts/gone.sh', '5: ./scripts/gone.sh does not exist'],
  ['npm ci\nnode scripts/gone.js', '5: scripts/gone.js does not exist'],
  ['npm run biuld', '4: package.json has no script "biuld"'],
  ['cd web\nnpm run -s build', '5: package.json has no script "build"'],
  ['npm test', '4: package.json has no script "test"'],
  ['$ ./scripts/plain.sh\n./output/of/it.txt', '4: ./scripts/plain.sh is not executable'],
])('reports %j', (script, issue) => {
  expect(issuesOf(fence(script))).toEqual([issue]);
});

test.each([
  './scripts/ok.sh --flag && bash scripts/plain.sh',
  'chmod +x scripts/*.sh\n./scripts/plain.sh',
  'cd web\nnpm run dev\nnode serve.js\ncd ..\nnpm run build -- --watch',
  '(cd web && node serve.js); (./scripts/ok.sh)',
  '/opt/gone.sh ~/gone.txt $HOME/gone.txt ./<name>/x.md path/to/file.md src/*.ts',
  'npx some-tool ./gone.txt\nunknown-program',
  'git checkout origin/main\ngh repo view vercel/next.js\nnpm i @scope/name\ngo get example.com/a/b.v2',
  "sed -i 's/a.b/c.d/' package.json\necho ./gone.sh # ./gone.sh",
  "cat > new.sh <<'END'\n./gone.sh\nEND\nchmod +x new.sh\n./new.sh",
  'mkdir demo && cd demo\n./anything.sh',
  'git clone https://example.com/a/tool.git\ncd tool\nnpm run anything',
  'curl -O https://example.com/get.sh\nsh get.sh\ntool -o out/report.html\ncat out/report.html',
  'python3 -m venv .env3\nsource .env3/bin/activate',
  'npm run build\nnode dist/cli.js',
  'npm run lint --workspace api\nnpm run lint --if-present',
  'if [ -f ./local.sh ]; then ./local.sh; fi',
])('has no opinion on %j', (script) => {
  expect(issuesOf(fence(script))).toEqual([]);
});

test('reads only shell fences, however the page was saved, and honours a skip comment', () => {
  const page = [
    '\uFEFF```js\n./gone.sh\n```',
    '<!-- doccheck: skip -->\n```sh\n./gone.sh\n```',
    '1. Run:\n   ~~~Bash title="x"\n   ./a.sh\n   ~~~',
    '> ```shell\n> ./b.sh\n> ```',
  ].join('\n');
  expect(issuesOf(page.replaceAll('\n', '\r\n'))).toEqual(['10: ./a.sh does not exist', '13: ./b.sh does not exist']);
});

test('the command checks README.md and docs/ from the root of the project, and exits 1 on a finding', async () => {
  const { run } = world({
    ...PROJECT,
    'project/README.md': fence('npm run build'),
    'project/NOTES.md': fence('./gone.sh'),
    'project/docs/deep/guide.md': fence('./scripts/ok.sh\n./gone.sh'),
  });
  const { code, json } = await run('doccheck --json');
  expect(validate(json)).toBe(true);
  expect([code, json.pages, json.findings.length]).toEqual([1, 2, 1]);
  expect((await run('doccheck docs')).stdout).toContain('docs/deep/guide.md:5  ./gone.sh does not exist');
  expect((await run('doccheck README.md')).code).toBe(0);
  expect((await run('doccheck nowhere')).code).toBe(2);
});
