import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readArchive } from '../../../skill-scripts/office/archive.ts';
import { relationshipsOf } from '../../../skill-scripts/office/relationships.ts';
import { loadBrand } from '../../../skill-scripts/slides/brand.ts';
import { DECK_LIMITS } from '../../../skill-scripts/slides/read/slides.ts';
import { chooseLayouts } from '../../../skill-scripts/slides/template/choose-layouts.ts';
import { world } from '../../support/world.ts';
import {
  adding,
  brandOf,
  EVERY_SLIDE,
  edit,
  faults,
  generate,
  partOf,
  picture,
  rgb,
  shape,
  slidePart,
  slidesOf,
} from './decks.ts';

const ACME = { name: 'Acme', colors: { primary: '#5b2a86' }, fonts: { heading: 'Georgia' }, logo: 'logo.png' };
const SAMPLE = { slides: [{ type: 'section' as const, title: 'Last year’s secret', notes: 'A secret note' }] };
const ONE = { slides: [{ type: 'bullets' as const, title: 'One', bullets: ['A point'] }] };

const acme = () => generate(SAMPLE, brandOf(ACME));
const on = (template: Buffer) => loadBrand(world({ 'project/t.potx': template }).project, 'o.md', undefined, 't.potx');

function editLayouts(template: Buffer, having: string, change: (xml: string) => string) {
  const names = Object.keys(unzipSync(template)).filter((name) => /slideLayout\d+\.xml$/.test(name));
  const chosen = names.filter((name) => partOf(template, name).includes(having));
  return edit(template, Object.fromEntries(chosen.map((name) => [name, change])));
}

test("a deck takes a template's layouts, theme and logo, and none of its slides", async () => {
  const template = await acme();
  const brand = on(template);
  const deck = await generate(EVERY_SLIDE, brand);
  expect([faults(deck, brand), faults(deck)]).toEqual([[], []]);
  for (const part of ['ppt/theme/theme1.xml', 'ppt/slideMasters/slideMaster1.xml']) {
    expect(partOf(deck, part)).toBe(partOf(template, part));
  }
  expect(slidesOf(deck).every(({ scenery }) => scenery.some(({ name }) => name === 'Logo'))).toBe(true);
  expect(partOf(deck, slidePart(2))).toMatch(/<p:ph type="title"\/>.*?<p:spPr\/>.*type="body" idx=/s);
  // The cards behind the list are in a tint that the theme lacks.
  expect(partOf(deck, slidePart(2)).replace(/name="Card".*?<\/p:sp>/gs, '')).not.toMatch(/srgbClr|Georgia/);

  const archive = readArchive(deck, 'deck.pptx', DECK_LIMITS);
  const links = archive.names.flatMap((name) => relationshipsOf(archive, name));
  expect(links.filter(({ part }) => !archive.has(part))).toEqual([]);
  const declared = [...partOf(deck, '[Content_Types].xml').matchAll(/PartName="\/([^"]+)/g)].map(([, name]) => name);
  expect(declared.filter((name, at) => !archive.has(name) || declared.indexOf(name) !== at)).toEqual([]);
  expect(Object.values(unzipSync(deck)).some((bytes) => strFromU8(bytes).includes('secret'))).toBe(false);
});

test('the audit holds a deck to the template: its design, fonts, page, title and logo', async () => {
  const brand = on(await acme());
  expect(faults(await generate(ONE), brand)).toContain('1 off-template');
  const deck = await generate(ONE, brand);
  const moved = '<p:spPr><a:xfrm><a:off x="2000000" y="457200"/><a:ext cx="6000000" cy="914400"/></a:xfrm></p:spPr>';
  const planted: [string, (xml: string) => string, string][] = [
    [slidePart(1), (xml) => xml.replace('<p:spPr/>', moved), 'off-template'],
    [slidePart(1), (xml) => xml.replace('<p:sld ', '<p:sld showMasterSp="0" '), 'off-template'],
    [slidePart(1), adding(shape([800, 480, 110, 36], { text: 'Over the logo', size: 14 })), 'off-template'],
    ['ppt/presentation.xml', (xml) => xml.replace('cy="6858000"', 'cy="7858000"'), 'off-template'],
    ['ppt/theme/theme1.xml', (xml) => xml.replace('Georgia', 'Papyrus'), 'off-brand-font'],
  ];
  for (const [part, change, rule] of planted)
    expect(faults(edit(deck, { [part]: change }), brand)).toEqual([`1 ${rule}`]);
});

test('a template with no usable layout is refused with the reason', async () => {
  const template = await acme();
  const untitled = editLayouts(template, 'type="title"', (xml) => xml.replace('type="title"', 'type="pic"'));
  expect(() => on(untitled)).toThrow('t.potx: has no usable layout: none has a title placeholder');
  const cramped = editLayouts(template, 'type="title"', (xml) => xml.replace(/ cx="\d+"/g, ' cx="900000"'));
  expect(() => on(cramped)).toThrow('t.potx: has no usable layout: none that has a title leaves room for content');
});

test('a brand file may name the template', async () => {
  const w = world({ 'project/b/brand.json': '{ "template": "t.potx" }', 'project/b/t.potx': await acme() });
  expect(loadBrand(w.project, 'b/o.md', undefined).fonts.heading).toBe('Georgia');
});

/** As LibreOffice saves a template, it has no text styles. */
async function withoutStyles(edits: Record<string, (xml: string) => string> = {}) {
  const master = (xml: string) => xml.replace(/<p:txStyles>.*<\/p:txStyles>/s, '');
  return edit(await generate(ONE), { 'ppt/slideMasters/slideMaster1.xml': master, ...edits });
}

test('a cover is set where the first slide of a template with no styles has its text', async () => {
  const title = shape([500, 100, 400, 120], { text: 'Sample', size: 60 });
  const subtitle = shape([500, 480, 400, 20], { text: 'By us', size: 40 });
  const brand = on(await withoutStyles({ [slidePart(1)]: adding(title + subtitle) }));
  const deck = await generate({ slides: [{ type: 'title', title: 'Ours', subtitle: 'A plan' }] }, brand);
  const [first, second] = slidesOf(deck)[0].shapes.map(({ box }) => box);
  expect([first.x, first.y, second.x, second.y].map((at) => Math.floor(at / 10))).toEqual([50, 10, 50, 48]);
  expect(faults(deck, brand)).toEqual([]);
});

test('of layouts that declare nothing, content takes a clear page over a photograph or scattered ornaments', async () => {
  const clear = { ...on(await withoutStyles()).template.content, opensFile: false };
  const dots = [200, 300, 400].map((x) => ({ box: { x, y: 250, w: 4, h: 4 } }));
  const others = [
    { ...clear, background: 'unknown' },
    { ...clear, scenery: dots },
    { ...clear, opensFile: true },
  ];
  expect(chooseLayouts([...others, clear], 't.potx').content).toBe(clear);
});

const SENTENCE = 'Late deliveries have tripled since the southern depot reached its capacity in March';

/** The title of a deck on a template with no styles, whose master has this artwork. The frame spans 54 to 906. */
async function titleAmong(artwork: string, title = SENTENCE, change = (xml: string) => xml) {
  const master = 'ppt/slideMasters/slideMaster1.xml';
  const brand = on(edit(await withoutStyles(), { [master]: (xml) => change(adding(artwork)(xml)) }));
  const deck = await generate({ slides: [{ ...ONE.slides[0], title }] }, brand);
  expect(faults(deck, brand)).toEqual([]);
  return slidesOf(deck)[0].shapes[0];
}

test('a title keeps clear of a picture at one end of its frame, and of a drawn wedge at the other', async () => {
  const corners = ['0" y="0', '10" y="0', '10" y="10'].map((at) => `<a:lnTo><a:pt x="${at}"/></a:lnTo>`);
  const path = `<a:custGeom><a:pathLst><a:path w="10" h="10">${corners.join('')}</a:path></a:pathLst></a:custGeom>`;
  const wedge = shape([660, -50, 300, 300], { fill: rgb('E8A202') }).replace(/<a:prstGeom[^>]*>/, path);
  const { box } = await titleAmong(picture([20, 40, 80, 60]) + wedge);
  expect(box.x).toBeGreaterThan(100);
  // The wedge's bounds start at 660, but at the height of the letters it starts about 100 further on.
  expect(box.x + box.w).toBeGreaterThan(740);
  expect(box.x + box.w).toBeLessThan(764);
});

test.each([
  ['a watermark', shape([700, 20, 200, 120], { fill: rgb('F0F0F0') })],
  ['a translucent ornament', shape([700, 20, 200, 120], { fill: rgb('000000', '<a:alpha val="30000"/>') })],
  [
    'an ornament under its band',
    shape([800, 20, 80, 120], { fill: rgb('000000') }) + shape([0, 30, 960, 100], { fill: rgb('EEEEEE') }),
  ],
  ['artwork that leaves too little room', shape([440, 40, 80, 60], { fill: rgb('E8A202') })],
])('a title keeps its whole frame over %s', async (_, artwork) => {
  expect(Math.round((await titleAmong(artwork)).box.w)).toBe(852);
});

test('a title that has to be small takes a colour that is legible at that size', async () => {
  const band = shape([0, 0, 960, 120], { fill: rgb('909090') });
  const inWhite = (size: number) => (xml: string) =>
    xml.replace('<a:r><a:t>Title', `<a:r><a:rPr sz="${size}00" b="0">${rgb('FFFFFF')}</a:rPr><a:t>Title`);
  const inkAt = async (size: number) => (await titleAmong(band, 'One', inWhite(size))).text.paragraphs[0].runs[0].paint;
  expect(await inkAt(30)).toMatchObject([{ rgb: [255, 255, 255] }]);
  expect(await inkAt(16)).toMatchObject([{ rgb: [0, 0, 0] }]);
});

test('a byline is smaller than the subtitle, bold and apart from it', async () => {
  const cover = { type: 'title' as const, title: 'Ours', subtitle: 'A plan', byline: 'Internal Audit' };
  const [{ shapes }] = slidesOf(await generate({ slides: [cover] }, on(await acme())));
  const [subtitle, byline] = shapes[1].text.paragraphs;
  expect(byline.runs[0]).toMatchObject({ text: 'Internal Audit', bold: true });
  expect(byline.runs[0].size).toBeLessThan(subtitle.runs[0].size);
  expect(byline.spaceBefore).toBeGreaterThan(12);
});

test("a short list stays in the template's placeholder, and its cards allow for the template's spacing", async () => {
  const template = editLayouts(await acme(), 'name="Text"', (xml) =>
    xml.replaceAll('spcPts val="0"', 'spcPts val="900"'),
  );
  const deck = await generate({ slides: [{ ...ONE.slides[0], bullets: ['One', 'Two', 'Three'] }] }, on(template));
  const [{ shapes }] = slidesOf(deck);
  const list = shapes.find(({ name }) => name === 'Text');
  const [first, , second] = shapes.filter(({ decorative }) => decorative);
  const [one, two] = list.text.paragraphs;
  expect(list.placeholder).toBe('body');
  expect(one.lineHeight + one.spaceAfter + two.spaceBefore).toBeCloseTo(second.box.y - first.box.y, 1);
});

test('the layouts of a template with no styles do not centre a left-aligned title as a block', async () => {
  const centre = (xml: string) => xml.replaceAll('anchorCtr="0"', 'anchorCtr="1"');
  const brand = on(editLayouts(await withoutStyles(), 'type="title"', centre));
  const layout = partOf(await generate(ONE, brand), brand.template.content.part);
  expect(layout).toContain('type="title"');
  expect(layout).not.toContain('anchorCtr="1"');
});
