import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { changed, manifest, PACKAGES } from '../../support/change.ts';

const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));

const AUDIT = `import axe from 'axe-core';
import { chromium } from 'playwright-core';
const browser = await chromium.launch(${JSON.stringify({ executablePath })});
const page = await browser.newPage();
await page.goto(new URL('index.html', import.meta.url).href);
await page.evaluate(axe.source);
console.log(JSON.stringify(await page.evaluate('axe.run()')));
await browser.close();`;

const page = (body: string) => ({
  'index.html': `<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1>${body}</main></html>`,
});

test('no-accessibility-regression tells a new violation from an old one in the results of the real axe', async () => {
  const base = { ...PACKAGES, ...manifest({ accessibility: 'node audit.mjs' }), 'audit.mjs': AUDIT };
  const repo = changed(
    { ...base, ...page('<img src="old.png">') },
    page('<img src="new.png" alt="A pear"><img src="old.png">'),
  );
  expect(await repo.decide('no-accessibility-regression')).toMatchObject({ status: 'pass' });
  repo.edit(page('<img src="old.png" alt="An apple"><button></button>'));
  expect(await repo.decide('no-accessibility-regression')).toMatchObject({
    status: 'fail',
    value: 1,
    evidence: expect.stringMatching(/\nindex\.html button: .*\(button-name\)/),
  });
});
