import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { agent, markdown, skill } from '../../support/items.ts';
import { world } from '../../support/world.ts';

const HOSTILE = '<img src=x onerror=alert(1)>';
const VIEWS = ['Findings', 'Items', 'Cost', 'Overlap', 'Graph'];
const PHONE = { viewport: { width: 360, height: 740 } };

const TWIN = 'Read the migration, check each index and constraint, and explain the locks that it takes.';
const TEAM = {
  'agents/lead/agent.md': agent('lead', {
    type: 'orchestrator',
    subagents: ['migrator', 'schema-check'],
    tools: ['Agent'],
  }),
  'agents/migrator/agent.md': agent('migrator', { skills: ['tidy'], tools: ['Read', 'Skill'] }, TWIN),
  'agents/schema-check/agent.md': agent('schema-check', { effort: 'low' }, `Context needs: full-file\n\n${TWIN}`),
  'skills/tidy/SKILL.md': skill('tidy'),
};

let browser: Browser;

beforeAll(async () => {
  const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('Install chromium, or set CHROMIUM to its path.');
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

/** Audits a tree and opens its report. The test fails on any error, dialog or request that the page makes. */
async function openReport(files: Record<string, string>, options: BrowserContextOptions = {}) {
  const w = world(Object.fromEntries(Object.entries(files).map(([file, text]) => [`project/${file}`, text])));
  const { json: audit } = await w.run('audit . --strict --json --html ../report.html');
  const address = pathToFileURL(w.at('report.html')).href;
  const page = await browser.newPage(options);
  const trouble: string[] = [];
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('dialog', (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url() !== address && trouble.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(address);
  return { page, audit };
}

async function show(page: Page, view: string) {
  await page.getByRole('navigation').getByRole('link', { name: view }).click();
  await page.locator('nav [aria-current]', { hasText: view }).waitFor();
}

const status = (page: Page) => page.getByRole('status').textContent();

test('filters the findings by level, kind and rule', async () => {
  const { page, audit } = await openReport(TEAM);
  expect(await status(page)).toBe(`${audit.summary.total} of ${audit.summary.total} findings`);
  await page.getByLabel('Level').selectOption('FAIL');
  expect(await page.locator('summary .rule').allTextContents()).toEqual(['skill/steps']);
  await page.getByLabel('Kind').selectOption('agent');
  expect(await page.locator('.results').textContent()).toBe('No finding matches.');
  await page.getByLabel('Level').selectOption('');
  await page.getByLabel('Rule').selectOption('agent/effort');
  expect(await page.locator('.finding a').allTextContents()).toEqual(['lead', 'migrator']);
});

test('searches from the keyboard, and keeps the search over a reload', async () => {
  const { page } = await openReport(TEAM);
  await page.keyboard.press('/');
  await page.keyboard.type('MIGRATOR context');
  expect(await page.locator('.finding .path').allTextContents()).toEqual(['agents/migrator/agent.md:12']);
  await page.reload();
  expect(await status(page)).toMatch(/^1 of /);
});

test('leads from an item to its findings and back, with no pointer', async () => {
  const { page, audit } = await openReport(TEAM);
  await page.getByRole('link', { name: 'Items', exact: true }).press('Enter');
  await page.getByRole('row').nth(1).waitFor();
  expect(await page.getByRole('row').nth(1).innerText()).toMatch(/^tidy\s.*\sFAIL/s);
  await page.getByRole('link', { name: 'tidy' }).press('Enter');
  await page.locator('.chosen').waitFor();
  const own = audit.findings.filter(({ item }: { item: string }) => item === 'tidy');
  expect(await page.locator('.finding').count()).toBe(own.length);
  await page.goBack();
  await expect.poll(() => status(page)).toBe('4 of 4 items');
});

test('draws the cost, the overlap and the dependencies that the audit found', async () => {
  const { page, audit } = await openReport(TEAM);
  await show(page, 'Cost');
  expect(await status(page)).toMatch(new RegExp(`^${audit.roster.fixedTokens} tokens`));
  expect(await page.locator('.bar').count()).toBe(4);
  await show(page, 'Overlap');
  expect(await page.locator('.twin').first().textContent()).toBe(String(Math.floor(audit.roster.pairs[0].score * 100)));
  await show(page, 'Graph');
  expect([await page.locator('.node').count(), await page.locator('.edge').count()]).toEqual([4, 3]);
  await page.locator('.node', { hasText: 'migrator' }).click();
  await expect.poll(() => page.locator('.edge').count()).toBe(2);
  await page.getByLabel('Search').fill('tidy');
  expect(await page.locator('.edge').count()).toBe(1);
});

test('shows markup in an item as text', async () => {
  const fields = {
    name: HOSTILE,
    description: '</script><script>alert(2)</script>',
    effort: '</script><!--',
    skills: ['tidy'],
  };
  const { page } = await openReport({
    '.claude/agents/x.md': markdown(fields, TWIN),
    '.claude/agents/y.md': agent('y', {}, TWIN),
    '.claude/skills/tidy/SKILL.md': skill('tidy'),
  });
  for (const view of VIEWS) {
    await show(page, view);
    expect(await page.locator('main').textContent(), view).toContain(HOSTILE);
    expect(await page.locator('img, main script').count()).toBe(0);
  }
});

describe.each([
  ['light', { colorScheme: 'light' }],
  ['dark', { colorScheme: 'dark' }],
  ['phone', PHONE],
] as const)('%s', (_, options) => {
  test('has no serious accessibility fault, and nothing wider than the screen, in any view', async () => {
    const { page } = await openReport(TEAM, options);
    await page.evaluate(axe.source);
    for (const view of VIEWS) {
      await show(page, view);
      const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0]?.html}`)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth'), view).toBe(0);
    }
  });
});

test("starts in the system's theme, and switches", async () => {
  const { page } = await openReport(TEAM, { colorScheme: 'dark' });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  expect(await background()).toBe('rgb(15, 18, 24)');
  await page.getByRole('button', { name: 'Light theme' }).click();
  expect(await background()).toBe('rgb(246, 247, 249)');
});

test('draws 2,000 items a page at a time, and searches them all', async () => {
  const names = Array.from({ length: 2000 }, (_, at) => `agent-${at}`);
  const { page } = await openReport(Object.fromEntries(names.map((name) => [`agents/${name}/agent.md`, agent(name)])));
  await show(page, 'Items');
  expect(await page.locator('tbody tr').count()).toBe(50);
  await page.getByRole('button', { name: 'Show more (1,950 left)' }).click();
  expect(await page.locator('tbody tr').count()).toBe(250);
  await page.getByLabel('Search').fill('agent-1999');
  expect(await status(page)).toBe('1 of 2,000 items');
});
