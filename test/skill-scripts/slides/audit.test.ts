import { describe, expect, test } from 'vitest';
import { validate } from '../../../lib/generated/slides/report.validate.js';
import {
  adding,
  audit,
  brandOf,
  edit,
  faults,
  generate,
  group,
  picture,
  rgb,
  scheme,
  shape,
  slidePart,
} from './decks.ts';

const LAYOUT = 'ppt/slideLayouts/slideLayout4.xml';
const LONG = 'Words that go on and on. '.repeat(12);
const NAVY = scheme('accent1');
const WHITE = scheme('bg1');

let built: Promise<Buffer> | undefined;
/** Three slides, each with a title and one short bullet at the top. Below 220 points they are empty. */
function plain() {
  const slides = ['First', 'Second', 'Third'].map((title) => ({
    type: 'bullets' as const,
    title,
    bullets: ['A point'],
  }));
  const cleared = (xml: string) =>
    xml.replace('anchor="ctr" anchorCtr', 'anchor="t" anchorCtr').replace('"bg2"', '"bg1"');
  built ??= generate({ slides }).then((deck) => edit(deck, { [LAYOUT]: cleared }));
  return built;
}
const withShapes = async (shapes: string) => edit(await plain(), { [slidePart(2)]: adding(shapes) });

describe('a planted fault is found on its slide, and nothing else is', () => {
  test.each([
    [
      'off-brand-font',
      'a stray font',
      shape([60, 300, 300, 40], { text: 'Hi', run: '<a:latin typeface="Comic Sans MS"/>' }),
    ],
    ['off-brand-color', 'stray text', shape([60, 300, 300, 40], { text: 'Hi', run: rgb('B0009B') })],
    ['off-brand-color', 'a stray fill', shape([60, 300, 300, 40], { fill: rgb('FF00FF') })],
    ['small-text', 'a small size', shape([60, 300, 300, 40], { text: 'Hi', size: 9 })],
    [
      'small-text',
      'text shrunk to fit',
      shape([60, 300, 300, 40], { text: 'Hi', body: '<a:normAutofit fontScale="55000"/>' }),
    ],
    ['low-contrast', 'grey on white', shape([60, 300, 300, 40], { text: 'Hi', run: rgb('CCCCCC') })],
    ['low-contrast', 'dark text on its own fill', shape([60, 300, 300, 40], { text: 'Hi', fill: NAVY })],
    [
      'low-contrast',
      'dark text on a card',
      shape([50, 290, 400, 90], { fill: NAVY }) + shape([60, 300, 300, 40], { text: 'Hi' }),
    ],
    [
      'low-contrast',
      'a pale tint of a theme colour',
      shape([60, 300, 300, 40], {
        text: 'Hi',
        run: scheme('accent1', '<a:lumMod val="20000"/><a:lumOff val="80000"/>'),
      }),
    ],
    [
      'low-contrast',
      'see-through text',
      shape([60, 300, 300, 40], { text: 'Hi', run: scheme('tx1', '<a:alpha val="20000"/>') }),
    ],
    ['off-slide', 'text past the edge', shape([900, 300, 300, 40], { text: 'Cut off by the edge' })],
    ['off-slide', 'a shape left beside the slide', shape([-400, 300, 300, 40], { fill: NAVY })],
    ['off-slide', 'a picture past the edge', picture([800, 300, 300, 100])],
    ['off-slide', 'a shape that turning takes off', shape([300, 470, 300, 20], { fill: NAVY, turn: 90 })],
    [
      'off-slide',
      'a shape that its group scales off',
      group([600, 300, 600, 100], [0, 0, 60, 10], shape([30, 0, 30, 10], { fill: NAVY })),
    ],
    [
      'overlap',
      'text on text',
      shape([60, 300, 300, 40], { text: 'One text' }) + shape([70, 305, 300, 40], { text: 'Another' }),
    ],
    ['overlap', 'a picture over the bullets', picture([50, 130, 200, 100])],
    ['overlap', 'two cards', shape([60, 300, 200, 100], { fill: NAVY }) + shape([140, 330, 200, 100], { fill: NAVY })],
    [
      'overlap',
      'two text boxes',
      shape([60, 300, 200, 100], { text: 'A' }) + shape([140, 330, 200, 100], { text: 'B' }),
    ],
    [
      'overlap',
      'a filled box over text',
      shape([60, 300, 300, 100], { text: 'Hidden' }) + shape([60, 300, 300, 100], { fill: NAVY }),
    ],
    ['overflow', 'too much text', shape([60, 300, 300, 50], { text: LONG })],
    ['overflow', 'one line far taller than its box', shape([60, 300, 400, 20], { text: 'Big', size: 96 })],
    ['missing-alt-text', 'no alt text', picture([60, 300, 100, 100], { alt: ' ' })],
    ['missing-alt-text', 'a file name for alt text', picture([60, 300, 100, 100], { alt: 'IMG_0042.JPG' })],
  ])('%s: %s', async (rule, _, shapes) => {
    expect(faults(await withShapes(shapes))).toEqual([`2 ${rule}`]);
  });

  test.each([
    ['an empty title', (xml: string) => xml.replace('<a:t>Second</a:t>', '<a:t> </a:t>')],
    [
      'a text box in place of the title',
      (xml: string) => xml.replace(/<p:sp>.*?<\/p:sp>/s, shape([54, 40, 800, 60], { text: 'Second' })),
    ],
  ])('missing-title: %s', async (_, change) => {
    expect(faults(edit(await plain(), { [slidePart(2)]: change }))).toEqual(['2 missing-title']);
  });

  test('faults inside a table and a chart', async () => {
    const deck = edit(await generate(), {
      [slidePart(4)]: (xml) => xml.replace(/descr="A column[^"]*"/, ''),
      [slidePart(8)]: (xml) =>
        xml
          .replace('sz="1800"', 'sz="800"')
          .replace(/(<a:t>Today.*?)accent1("\/><\/a:solidFill>\s*<\/a:tcPr>)/s, '$1bg2$2'),
    });
    expect(faults(deck)).toEqual(['4 missing-alt-text', '8 small-text', '8 low-contrast']);
  });

  test('a table whose rows grow past the slide', async () => {
    const deck = edit(await generate(), {
      [slidePart(8)]: (xml) => xml.replace('No queue at the docks', LONG.repeat(2)),
    });
    expect(faults(deck)).toContain('8 off-slide');
  });
});

describe('honest design raises no alarm', () => {
  const themed =
    '<p:style><a:fillRef idx="1"><a:schemeClr val="accent1"/></a:fillRef><a:fontRef idx="minor"><a:schemeClr val="lt1"/></a:fontRef></p:style>';
  test.each([
    [
      'white text on a dark card',
      shape([50, 290, 400, 90], { fill: NAVY }) + shape([60, 300, 300, 40], { text: 'Hi', run: WHITE }),
    ],
    [
      'white text in a dark circle',
      shape([50, 290, 90, 90], { fill: NAVY, geometry: 'ellipse' }) +
        shape([80, 320, 40, 40], { text: '1', run: WHITE }),
    ],
    ['a shape coloured by its theme style', shape([60, 300, 300, 40], { text: 'Hi', style: themed })],
    ['a caption on a photograph', picture([50, 290, 400, 150]) + shape([60, 300, 300, 40], { text: 'Hi', run: WHITE })],
    ['a tint of a brand colour, written out', shape([60, 300, 300, 40], { fill: rgb('8D9DAE') })],
    ['a weight of the brand font', shape([60, 300, 300, 40], { text: 'Hi', run: '<a:latin typeface="Arial Black"/>' })],
    ['large text at a lower contrast', shape([60, 300, 300, 60], { text: 'Hi', size: 24, run: rgb('888888') })],
    ['a box that grows with its text', shape([60, 260, 500, 30], { text: LONG, body: '<a:spAutoFit/>' })],
    ['one line in a shallow box', shape([60, 300, 300, 10], { text: 'Hi' })],
    ['a picture in the empty part of a placeholder', picture([500, 250, 200, 150])],
    ['a band that bleeds off both sides', shape([-20, 300, 1000, 40], { fill: NAVY })],
    ['a decorative picture', picture([900, 300, 100, 100], { alt: '', decorative: true })],
    [
      'a picture that its group describes',
      group([60, 300, 100, 100], [0, 0, 100, 100], picture([0, 0, 100, 100], { alt: '' }), 'The team'),
    ],
    [
      'a group with coordinates of its own',
      group([60, 300, 200, 100], [5000, 5000, 400, 200], shape([5000, 5000, 400, 200], { fill: NAVY })),
    ],
    ['a hidden shape', shape([60, 150, 300, 40], { text: 'Hi', size: 6, mark: 'hidden="1"' })],
  ])('%s', async (_, shapes) => {
    expect(faults(await withShapes(shapes))).toEqual([]);
  });
});

describe('white text on a gradient that runs from black to white', () => {
  const fill = (to: string, way: string) =>
    `<a:gradFill><a:gsLst><a:gs pos="100000"><a:srgbClr val="FFFFFF"/></a:gs><a:gs pos="0"><a:srgbClr val="${to}"/></a:gs></a:gsLst>${way}</a:gradFill>`;
  const reportOn = async (x: number, way: string, dark = '000000') => {
    const band = shape([0, 290, 960, 60], { fill: fill(dark, way) });
    return audit(await withShapes(band + shape([x, 300, 100, 40], { text: 'Hi', run: WHITE })));
  };

  test.each([
    ['at the dark end', 60, '<a:lin ang="0"/>', 0],
    ['at the pale end', 700, '<a:lin ang="0"/>', 1],
    ['at the dark end of one that runs leftwards', 700, '<a:lin ang="10800000"/>', 0],
    ['on one that is not straight', 60, '<a:path path="circle"/>', 1],
  ])('passes %s, with a remark if it may be faint there', async (_, x, way, count) => {
    const { status, slides } = await reportOn(x, way);
    expect([status, slides[1].remarks?.length ?? 0]).toEqual(['pass', count]);
  });

  test('the remark gives the worst ratio, and the report still fits its schema', async () => {
    const report = await reportOn(700, '<a:lin ang="0"/>');
    expect(report.slides[1].remarks).toMatchObject([
      { shape: 'Added', issue: expect.stringContaining('1.8:1, under 3:1') },
    ]);
    expect(validate(report)).toBe(true);
  });

  test('fails, with no remark, if the gradient is pale all along', async () => {
    const { findings, remarks } = (await reportOn(60, '<a:lin ang="0"/>', 'CCCCCC')).slides[1];
    expect([findings.map(({ rule }) => rule), remarks]).toEqual([['low-contrast'], undefined]);
  });
});

describe('inheritance', () => {
  const MASTER = 'ppt/slideMasters/slideMaster1.xml';
  const everySlide = (rule: string) => [1, 2, 3].map((slide) => `${slide} ${rule}`);

  test('a size comes from the layout, and from the master where the layout is silent', async () => {
    const shrink = (xml: string) => xml.replace('sz="2600"', 'sz="900"');
    const silence = (xml: string) => xml.replace('sz="2600"', '');
    expect(faults(edit(await plain(), { [LAYOUT]: shrink }))).toEqual(everySlide('small-text'));
    expect(faults(edit(await plain(), { [MASTER]: shrink }))).toEqual([]);
    expect(faults(edit(await plain(), { [MASTER]: shrink, [LAYOUT]: silence }))).toEqual(everySlide('small-text'));
  });

  test("a font comes from the theme, and is held to the person's brand", async () => {
    const deck = edit(await plain(), { 'ppt/theme/theme1.xml': (xml) => xml.replace('"Arial"', '"Papyrus"') });
    expect(faults(deck)).toEqual([]);
    expect(faults(deck, brandOf({}))).toEqual(everySlide('off-brand-font'));
    expect(faults(deck, brandOf({ fonts: { others: ['papyrus'] } }))).toEqual([]);
  });

  test("a slide's own colour map turns its background dark and its text light", async () => {
    const dark = '<a:overrideClrMapping bg1="dk1" tx1="lt1" bg2="dk2" tx2="lt2"/>';
    const deck = edit(await plain(), { [slidePart(2)]: (xml) => xml.replace('<a:masterClrMapping/>', dark) });
    expect(audit(deck).slides[1]?.findings).toMatchObject([{ rule: 'low-contrast', shape: 'Title' }]);
  });

  test('a panel on the layout is what the text stands on', async () => {
    const deck = edit(await plain(), { [LAYOUT]: adding(shape([0, 130, 960, 200], { fill: NAVY })) });
    expect(faults(deck)).toEqual(everySlide('low-contrast'));
  });

  test("a table's colours come from its style", async () => {
    const style = (fill: string) => `<a:tblStyleLst xmlns:a="a"><a:tblStyle styleId="S"><a:firstRow>
      <a:tcTxStyle><a:schemeClr val="lt1"/></a:tcTxStyle><a:tcStyle><a:fill>${fill}</a:fill></a:tcStyle></a:firstRow></a:tblStyle></a:tblStyleLst>`;
    const table = `<p:graphicFrame><p:xfrm><a:off x="900000" y="4000000"/></p:xfrm><a:graphic><a:graphicData><a:tbl>
      <a:tblPr firstRow="1"><a:tableStyleId>S</a:tableStyleId></a:tblPr><a:tblGrid><a:gridCol w="2000000"/></a:tblGrid>
      <a:tr h="1"><a:tc><a:txBody><a:p><a:r><a:t>Cost</a:t></a:r></a:p></a:txBody></a:tc></a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame>`;
    const deck = await withShapes(table);
    expect(faults(edit(deck, { 'ppt/tableStyles.xml': () => style(NAVY) }))).toEqual([]);
    expect(faults(edit(deck, { 'ppt/tableStyles.xml': () => style(scheme('bg2')) }))).toEqual(['2 low-contrast']);
  });

  test('slides are numbered in the order of the presentation, not of their files', async () => {
    const deck = edit(await plain(), {
      'ppt/presentation.xml': (xml) => xml.replace(/(<p:sldId [^>]*>)(<p:sldId [^>]*>)(<p:sldId [^>]*>)/, '$3$1$2'),
      [slidePart(3)]: adding(picture([60, 300, 100, 100], { alt: '' })),
    });
    expect(audit(deck).slides.map(({ title }) => title)).toEqual(['Third', 'First', 'Second']);
    expect(faults(deck)).toEqual(['1 missing-alt-text']);
  });
});
