import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { OutlineSlide } from '../../../lib/generated/slides/outline.ts';
import { plainText, type Shape } from '../../../skill-scripts/slides/deck.ts';
import { measure } from '../../../skill-scripts/slides/measure.ts';
import { edit, faults, generate, partOf, slidePart, slidesOf } from './decks.ts';

const sizeOf = ({ text }: Shape) => text.paragraphs[0].runs[0].size;

async function made(slide: Omit<OutlineSlide, 'title'>) {
  const deck = await generate({ slides: [{ title: 'A title', ...slide }] });
  expect(faults(deck)).toEqual([]);
  return { deck, named: (name: RegExp) => slidesOf(deck)[0].shapes.filter((shape) => name.test(shape.name)) };
}

/** Where each point of a text that is set from the top starts and ends, in this font. */
function pointsIn({ box, text }: Shape, font: string) {
  const paragraphs = text.paragraphs.map((each) => ({ ...each, runs: each.runs.map((run) => ({ ...run, font })) }));
  return paragraphs.map((paragraph, at) => {
    const bottom = box.y + measure(paragraphs.slice(0, at + 1), box.w).height;
    return { top: bottom - measure([paragraph], box.w).height, bottom };
  });
}

test.each([1, 2, 3, 4])('%i big numbers are large, and fill their cards', async (count) => {
  const numbers = Array.from({ length: count }, () => ({ value: '£82.4m', label: 'paid, net of VAT' }));
  const { named } = await made({ type: 'big-number', numbers, caption: 'Source: made up' });
  const size = Math.min(...named(/^Number/).map(sizeOf));
  expect(size).toBeGreaterThanOrEqual(56);
  expect(named(/^Panel/)[0].box.h).toBeLessThan(size * 2.2);
});

test('each point of a short list is in the middle of its card, in a narrow font and in a wide one', async () => {
  const bullets = [
    '**Short** & plain',
    'A point that has room on one line in Arial, but not in a wider font',
    'Word '.repeat(20),
  ];
  const { named } = await made({ type: 'bullets', bullets });
  const [[list], cards] = [named(/^Text/), named(/^Card/).filter(({ box }) => box.w > 100)];
  expect([list.placeholder, plainText(list.text).split(/\s+/).length]).toEqual(['body', 39]);
  for (const font of ['Arial', 'DejaVu Sans']) {
    const middles = pointsIn(list, font).map(({ top, bottom }) => (top + bottom) / 2);
    expect(middles).toEqual(cards.map(({ box }) => expect.closeTo(box.y + box.h / 2, 0)));
  }
});

test.each([
  ['Japanese that wraps', '調達監査の計画は完了しており、'.repeat(5), 0],
  ['Arabic that wraps', 'خطة تدقيق المشتريات '.repeat(6), 0],
  ['an address that is longer than a line', `https://example.com/${'long/path/'.repeat(12)}`, 0],
  ['Japanese on one line', '調達監査の計画', 2],
  ['Russian that wraps', 'Комитет должен учесть закупки '.repeat(4), 2],
])('a list has cards only if its wrapping is known: %s', async (_, point, cards) => {
  const { named } = await made({ type: 'bullets', bullets: [point, 'Two'] });
  expect(named(/^Card/).filter(({ box }) => box.w > 100)).toHaveLength(cards);
});

test("the points of a column have 79% of its card's inner height", async () => {
  const columns = ['A', 'B', 'C'].map((heading) => ({ heading, bullets: ['One'] }));
  const [heading, { box }] = (await made({ type: 'three-columns', columns })).named(/^Left/);
  expect(box.h / (box.y + box.h - heading.box.y)).toBeCloseTo(0.79, 2);
});

test('a quotation takes the space above its attribution only if it is too long without it', async () => {
  const heightFor = async (quote: string) =>
    (await made({ type: 'quotation', quote, attribution: 'A clerk' })).named(/^Quotation/)[0].box.h;
  expect(await heightFor('Word '.repeat(145))).toBeGreaterThan(await heightFor('Yes'));
});

test('long labels of big numbers stay in their boxes', async () => {
  const number = { value: '5', label: 'Word '.repeat(42) };
  const { named } = await made({ type: 'big-number', numbers: Array(4).fill(number), caption: 'Source' });
  for (const { box, text } of named(/^(Number|Label)/)) {
    expect(measure(text.paragraphs, box.w).height).toBeLessThanOrEqual(box.h + 0.1);
  }
});

test("a short list's numbers are the list's own, in a colour that shows on their blocks", async () => {
  const { deck } = await made({ type: 'bullets', bullets: ['One', 'Two'], numbered: true });
  const numbers = /<a:buClr><a:schemeClr val="bg1"\/><\/a:buClr><a:buSzPct[^>]*><a:buFont[^>]*><a:buAutoNum/g;
  expect(partOf(deck, slidePart(1)).match(numbers)).toHaveLength(2);
});

test('cards that have lost their decorative mark, as in LibreOffice, overlap only a list that has left them', async () => {
  const { deck } = await made({ type: 'bullets', bullets: ['One', 'Two', 'Three'], numbered: true });
  const saved = edit(deck, { [slidePart(1)]: (xml) => xml.replace(/<adec:decorative[^>]*>/g, '') });
  const moved = edit(saved, { [slidePart(1)]: (xml) => xml.replace(/(name="Text".*?<a:off x=")\d+/s, '$1127000') });
  expect(faults(saved)).toEqual([]);
  expect(faults(moved)).toContain('1 overlap');
});

test.each([true, false])('the points of columns start level in any font (headings: %s)', async (headed) => {
  const columns = ['194 payments of £60,000 or more', '617 matching groups', 'Few'].map((point) => ({
    ...(headed && { heading: 'Risk' }),
    bullets: ['Score 20', point, '25 sampled'],
  }));
  const { named } = await made({ type: 'three-columns', columns });
  for (const font of ['Arial', 'DejaVu Sans']) {
    const [left, ...others] = named(/ text$/).map((list) => pointsIn(list, font).map(({ top }) => Math.round(top)));
    expect(others).toEqual([left, left]);
  }
});

test("a column's heading is made smaller before it wraps", async () => {
  const columns = ['No tender', 'Split requirements', 'Paid twice'].map((heading) => ({ heading, bullets: ['One'] }));
  const { named } = await made({ type: 'three-columns', columns });
  expect(named(/ heading$/).map(sizeOf)).toEqual([22, 22, 22]);
});

test('all titles take the size that the longest needs, and the cover keeps its own', async () => {
  const slides = ['Short', 'A title that goes on. '.repeat(7)].map((title) => ({
    type: 'quotation' as const,
    title,
    quote: 'Yes',
  }));
  const deck = await generate({ slides: [{ type: 'title', title: 'Cover' }, ...slides] });
  const sizes = slidesOf(deck).flatMap(({ shapes }) => shapes.filter(({ name }) => name === 'Title').map(sizeOf));
  expect(sizes).toEqual([46, 24, 24]);
});

test.each([
  [[21, 9.2], '#,##0.0'],
  [[1200, null], '#,##0'],
  [[0.1 + 0.2, 1.25], '#,##0.00'],
  [[1 / 3, 2], '#,##0.0000'],
  [[0.000012, 0], '#,##0.000000'],
  [[125000, 33333.333], '#,##0'],
  [[-1200000, 0.00002], '#,##0'],
  [[120, 1 / 3], '#,##0.00'],
  [[1200, 2.04], '#,##0'],
])('the labels of the values %j share the format %s', async (values, format) => {
  const chart = { type: 'column' as const, categories: ['a', 'b'], series: [{ name: 'n', values }] };
  const { deck } = await made({ type: 'chart', chart });
  const part = Object.keys(unzipSync(deck)).find((name) => /charts\/chart\d+\.xml$/.test(name));
  expect(/<c:dLbls>\s*<c:numFmt formatCode="([^"]*)"/.exec(partOf(deck, part))?.[1]).toBe(format);
});
