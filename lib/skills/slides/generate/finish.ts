// pptxgenjs cannot set theme colours, leaves the master without placeholders, and repeats a layout's formatting on
// every slide. These edits make its output a deck that follows its theme and layouts. They match only its own markup:
// the outline's text is escaped by then.
import type { Brand } from '../brand.ts';
import type { Layouts } from './layouts.ts';
import { bodyXml, levelsXml, masterPlaceholderXml } from './styles.ts';
import { colorSchemeXml, colorXml, INK, THEME_FONT } from './theme.ts';

export interface Design {
  brand: Brand;
  layouts: Layouts;
  language: string;
}

export type Parts = Record<string, Uint8Array>;

const SHAPE = /<p:sp>.*?<\/p:sp>/gs;
const BODY_AND_LIST_STYLE = /<a:bodyPr.*?(?:<a:lstStyle\/>|<\/a:lstStyle>)/s;

function finishTheme(xml: string, { brand }: Design): string {
  return xml.replace(/<a:clrScheme .*?<\/a:clrScheme>/s, () => colorSchemeXml(brand));
}

function finishMaster(xml: string, { brand, layouts }: Design): string {
  const { slots } = layouts.bullets;
  const [title, body] = slots.map((slot) => levelsXml(slot, brand));
  return xml
    .replace('<p:spTree>', '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>$&')
    .replace('</p:grpSpPr>', `$&${slots.map((slot, index) => masterPlaceholderXml(slot, index + 2)).join('')}`)
    .replace(
      /<p:titleStyle>.*?<\/p:bodyStyle>/s,
      `<p:titleStyle>${title}</p:titleStyle><p:bodyStyle>${body}</p:bodyStyle>`,
    );
}

/** A title is known by its type alone. With an index as well, some programs take it for body text. */
function withPlainTitle(shape: string): string {
  return shape.replace(/<p:ph\s+idx="\d+"\s+type="title"/, '<p:ph type="title"');
}

function finishLayout(xml: string, { brand, layouts }: Design): string {
  const layout = Object.values(layouts).find(({ name }) => xml.includes(`<p:cSld name="${name}">`));
  if (!layout) return xml.replace('<p:cSld name="DEFAULT">', '<p:cSld name="Blank">');
  return xml.replace(/<p:bg>.*?<\/p:bg>/s, '').replace(SHAPE, (shape) => {
    const slot = layout.slots.find(({ name }) => shape.includes(` name="${name}"`));
    if (!slot) return shape;
    const styles = `${bodyXml(slot)}<a:lstStyle>${levelsXml(slot, brand)}</a:lstStyle>`;
    return inheritText(withPlainTitle(shape)).replace(BODY_AND_LIST_STYLE, styles);
  });
}

function inheritText(shape: string): string {
  return shape
    .replace(BODY_AND_LIST_STYLE, '<a:bodyPr/><a:lstStyle/>')
    .replaceAll(' indent="0" marL="0"><a:buNone/>', '>')
    .replaceAll('<a:solidFill><a:srgbClr val="000000"/></a:solidFill>', '');
}

function finishShape(shape: string): string {
  if (!shape.includes('<p:ph') || shape.includes('type="sldNum"')) return shape;
  if (!shape.includes('<a:t>')) return '';
  return inheritText(withPlainTitle(shape))
    .replace(/<p:spPr>.*?<\/p:spPr>/s, '<p:spPr/>')
    .replace(' hasCustomPrompt="1"', '');
}

function finishSlide(xml: string): string {
  let id = 0;
  return (
    xml
      // It writes a paragraph's properties again before each further run, which the format forbids.
      .replace(/<\/a:r><a:pPr[ >].*?<\/a:pPr>/gs, '</a:r>')
      .replace(SHAPE, finishShape)
      .replace('<a:tblPr/>', '<a:tblPr firstRow="1" bandRow="1"/>')
      .replace(/<p:cNvPr id="\d+"/g, () => `<p:cNvPr id="${++id}"`)
  );
}

function finishChart(xml: string, { brand }: Design): string {
  return xml
    .replaceAll('<a:latin typeface="Arial"/>', `<a:latin typeface="${THEME_FONT.body}"/>`)
    .replaceAll('<a:srgbClr val="000000"/>', colorXml(INK.text))
    .replace(
      /(<a:defRPr[^>]* sz=")(\d+)/g,
      (_, lead, size) => lead + Math.max(size, Math.round(brand.fonts.minimum * 100)),
    )
    .replace(/<c:pt idx="\d+"><c:v><\/c:v><\/c:pt>/g, '');
}

/** It declares a master for every slide, though it writes one. */
function finishContentTypes(xml: string): string {
  return xml.replace(/<Override PartName="\/ppt\/slideMasters\/slideMaster(?!1\.)[^>]*>/g, '');
}

const EDITS: [part: RegExp, edit: (xml: string, design: Design) => string][] = [
  [/^ppt\/theme\/theme1\.xml$/, finishTheme],
  [/^ppt\/slideMasters\/[^/]+\.xml$/, finishMaster],
  [/^ppt\/slideLayouts\/[^/]+\.xml$/, finishLayout],
  [/^ppt\/slides\/[^/]+\.xml$/, finishSlide],
  [/^ppt\/charts\/[^/]+\.xml$/, finishChart],
  [/^\[Content_Types\]\.xml$/, finishContentTypes],
];

export function finish(parts: Parts, design: Design): Parts {
  const files = Object.entries(parts).filter(([name]) => !name.endsWith('/'));
  return Object.fromEntries(
    files.map(([name, bytes]) => {
      const edit = EDITS.find(([pattern]) => pattern.test(name))?.[1];
      if (!edit) return [name, bytes];
      const xml = edit(Buffer.from(bytes).toString(), design);
      return [name, Buffer.from(xml.replace(/(<a:\w+RPr|<a:rPr) lang="en-US"/g, `$1 lang="${design.language}"`))];
    }),
  );
}
