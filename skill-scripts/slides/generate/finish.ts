// pptxgenjs cannot set theme colours, leaves the master without placeholders, and repeats a layout's formatting on
// every slide. These edits make its output a deck that follows its theme and layouts. They match only its own markup:
// the outline's text is escaped by then.
import { escapeXml } from '../../office/escape-xml.ts';
import type { Brand } from '../brand.ts';
import type { Slot } from './grid.ts';
import type { Design, Layout } from './layouts.ts';
import { bodyXml, frameXml, levelsXml, masterPlaceholderXml } from './styles.ts';
import { LINE_BREAK } from './text.ts';
import { colorSchemeXml, colorXml, INK, THEME_FONT } from './theme.ts';

export type Parts = Record<string, Uint8Array>;

/** The name of a shape that is to be marked as decorative. */
export const DECORATION = 'Card';

const DECORATIVE_MARK =
  '<a:extLst><a:ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}"><adec:decorative xmlns:adec="http://schemas.microsoft.com/office/drawing/2017/decorative" val="1"/></a:ext></a:extLst>';
const SHAPE = /<p:sp>.*?<\/p:sp>/gs;
const SLIDE_NUMBER_FIELD = '<a:fld id="{F7021451-1387-4CA6-816F-3879F97B5CBC}" type="slidenum">$1</a:fld>';
/** It writes the colour of a single bar as if it were hex digits. The bars beside a highlighted one are faded. */
const BAR_COLORS = {
  [INK.primary]: colorXml(INK.primary),
  [INK.muted]: `<a:schemeClr val="${INK.muted}"><a:alpha val="30000"/></a:schemeClr>`,
} as Record<string, string>;
const BODY_AND_LIST_STYLE = /<a:bodyPr.*?(?:<a:lstStyle\/>|<\/a:lstStyle>)/s;

function finishTheme(xml: string, { brand }: Design): string {
  return xml.replace(/<a:clrScheme .*?<\/a:clrScheme>/s, () => colorSchemeXml(brand));
}

function finishMaster(xml: string, { brand, layouts }: Design): string {
  if (brand.template) return xml;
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

function stylesXml(slot: Slot, brand: Brand): string {
  return `${bodyXml(slot)}<a:lstStyle>${levelsXml(slot, brand)}</a:lstStyle>`;
}

function finishLayout(xml: string, { brand, layouts }: Design): string {
  const layout = Object.values(layouts).find(({ name }) => xml.includes(`<p:cSld name="${name}">`));
  if (!layout) return xml.replace('<p:cSld name="DEFAULT">', '<p:cSld name="Blank">');
  return xml.replace(/<p:bg>.*?<\/p:bg>/s, '').replace(SHAPE, (shape) => {
    const slot = layout.slots.find(({ name }) => shape.includes(` name="${name}"`));
    if (!slot) return shape;
    return inheritText(withPlainTitle(shape)).replace(BODY_AND_LIST_STYLE, () => stylesXml(slot, brand));
  });
}

function inheritText(shape: string): string {
  return shape
    .replace(BODY_AND_LIST_STYLE, '<a:bodyPr/><a:lstStyle/>')
    .replace(/ indent="0" marL="0">((?:<a:(?:lnSpc|spcBef)><[^>]*><\/a:\w+>)*)<a:buNone\/>/g, '>$1')
    .replaceAll('<a:solidFill><a:srgbClr val="000000"/></a:solidFill>', '');
}

/** A text box, or a placeholder of a template. It is given its place and look unless it inherits them. */
function finishOwnShape(shape: string, slot: Slot, brand: Brand): string {
  const { role, inherited, centred } = slot.onSlide ?? {};
  const anchor = centred ? ' anchor="ctr"' : '';
  const index = role && role.index !== '0' ? ` idx="${escapeXml(role.index)}"` : '';
  const identity = role
    ? `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph type="${escapeXml(role.type)}"${index}/></p:nvPr>`
    : '<p:cNvSpPr txBox="1"/><p:nvPr/>';
  const text = inheritText(shape)
    .replace(/<p:cNvSpPr.*?(?=<\/p:nvSpPr>)/s, () => identity)
    .replace(/<p:spPr>.*?<\/p:spPr>/s, inherited ? '<p:spPr/>' : frameXml(slot.box))
    .replace(BODY_AND_LIST_STYLE, () => (inherited ? `<a:bodyPr${anchor}/><a:lstStyle/>` : stylesXml(slot, brand)));
  return role?.type === 'sldNum' ? text.replace(/<a:r>(.*?)<\/a:r>/s, SLIDE_NUMBER_FIELD) : text;
}

/** What a slide changes in a placeholder or text box, beyond the size and spacing of its text. */
function withOwnSetting(shape: string, slot: Slot): string {
  const { moved, numbers } = slot;
  let xml = shape;
  if (moved) xml = xml.replace('<p:spPr/>', frameXml(slot.box)).replace(/<a:bodyPr[^>]*\/>/, bodyXml(slot));
  if (numbers) {
    xml = xml
      .replaceAll(/<a:buSzPct[^>]*><a:buFont[^>]*><a:buAutoNum/g, `<a:buClr>${colorXml(numbers.ink)}</a:buClr>$&`)
      .replaceAll('<a:buAutoNum type="arabicPeriod"', '<a:buAutoNum type="arabicPlain"');
  }
  // Lines that were placed to the point would be moved by the space that a template leaves after each.
  if (slot.onSlide?.inherited) {
    xml = xml.replace(/<\/a:lnSpc>(?:<a:spcBef>.*?<\/a:spcBef>)?/g, '$&<a:spcAft><a:spcPts val="0"/></a:spcAft>');
  }
  return xml;
}

function finishShape(shape: string, layout: Layout | undefined, brand: Brand): string {
  const slot = layout?.slots.find(({ name }) => shape.includes(` name="${name}"`));
  if (slot?.onSlide) return withOwnSetting(finishOwnShape(shape, slot, brand), slot);
  if (!shape.includes('<p:ph')) return shape.replace(` name="${DECORATION}">`, `$&${DECORATIVE_MARK}`);
  if (shape.includes('type="sldNum"')) return shape;
  if (!shape.includes('<a:t>')) return '';
  const inheriting = inheritText(withPlainTitle(shape))
    .replace(/<p:spPr>.*?<\/p:spPr>/s, '<p:spPr/>')
    .replace(' hasCustomPrompt="1"', '');
  return slot ? withOwnSetting(inheriting, slot) : inheriting;
}

function withLineBreaks(run: string, properties: string): string {
  return run.replaceAll(LINE_BREAK, () => `</a:t></a:r><a:br>${properties}</a:br><a:r>${properties}<a:t>`);
}

function finishSlide(xml: string, { brand }: Design, layout: Layout | undefined): string {
  let id = 0;
  return (
    xml
      // It writes a paragraph's properties again before each further run, which the format forbids.
      .replace(/<\/a:r><a:pPr[ >].*?<\/a:pPr>/gs, '</a:r>')
      .replace(SHAPE, (shape) => finishShape(shape, layout, brand))
      .replace(/<a:r>(.*?)<a:t>.*?<\/a:r>/gs, withLineBreaks)
      .replace('<a:tblPr/>', '<a:tblPr firstRow="1" bandRow="1"/>')
      .replace(/<p:cNvPr id="\d+"/g, () => `<p:cNvPr id="${++id}"`)
  );
}

function finishChart(xml: string, { brand }: Design): string {
  return xml
    .replaceAll('<a:latin typeface="Arial"/>', `<a:latin typeface="${THEME_FONT.body}"/>`)
    .replaceAll('<a:srgbClr val="000000"/>', colorXml(INK.text))
    .replace(/<a:srgbClr val="(\w+)"\/>/g, (color, ink) => BAR_COLORS[ink] ?? color)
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

const EDITS: [part: RegExp, edit: (xml: string, design: Design, layout: Layout | undefined) => string][] = [
  [/^ppt\/theme\/theme1\.xml$/, finishTheme],
  [/^ppt\/slideMasters\/[^/]+\.xml$/, finishMaster],
  [/^ppt\/slideLayouts\/[^/]+\.xml$/, finishLayout],
  [/^ppt\/slides\/[^/]+\.xml$/, finishSlide],
  [/^ppt\/charts\/[^/]+\.xml$/, finishChart],
  [/^\[Content_Types\]\.xml$/, finishContentTypes],
];

/** `layouts` has the layout of each slide. */
export function finish(parts: Parts, design: Design, layouts: Layout[]): Parts {
  const files = Object.entries(parts).filter(([name]) => !name.endsWith('/'));
  return Object.fromEntries(
    files.map(([name, bytes]) => {
      const edit = EDITS.find(([pattern]) => pattern.test(name))?.[1];
      if (!edit) return [name, bytes];
      const layout = layouts[Number(/slide(\d+)\.xml$/.exec(name)?.[1]) - 1];
      const xml = edit(Buffer.from(bytes).toString(), design, layout);
      return [name, Buffer.from(xml.replace(/(<a:\w+RPr|<a:rPr) lang="en-US"/g, `$1 lang="${design.language}"`))];
    }),
  );
}
