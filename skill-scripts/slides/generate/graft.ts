// pptxgenjs cannot open a file. So the slides are made in a deck of its own, whose master is then exchanged for the
// template's. Only what those masters need is copied: the template's slides, notes and properties stay behind.
import path from 'node:path';
import type { Archive } from '../../office/archive.ts';
import { escapeXml } from '../../office/escape-xml.ts';
import { relationshipId, relationshipsOf, relationshipsPart } from '../../office/relationships.ts';
import { child, childrenNamed, readXml } from '../../office/xml.ts';
import { backdropOf } from '../backdrop.ts';
import { emu } from '../box.ts';
import type { Brand } from '../brand.ts';
import { type Rgb, toHex } from '../color.ts';
import { openPresentation } from '../read/slides.ts';
import type { Template } from '../template/apply-template.ts';
import type { Parts } from './finish.ts';
import type { Layout } from './layouts.ts';
import { INK, SERIES_INKS, THEME_FONT } from './theme.ts';

const TYPES = '[Content_Types].xml';
const PRESENTATION = 'ppt/presentation.xml';
const NOTES_THEME = 'ppt/theme/notesTheme.xml';
const OWN_DESIGN = /^ppt\/(?:slideMasters|slideLayouts|theme)\//;
const RELATIONSHIP = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function rewrite(parts: Parts, name: string, edit: (xml: string) => string): void {
  parts[name] = Buffer.from(edit(Buffer.from(parts[name] ?? []).toString()));
}

function tag(name: string, attributes: Record<string, string | undefined>): string {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escapeXml(value)}"` : ''));
  return `<${name}${written.join('')}/>`;
}

/** Copies the masters and all that they link to. Gives each part's name in the deck, by its name in the template. */
function copyDesign(archive: Archive, masters: string[], parts: Parts): Map<string, string> {
  const names = new Map<string, string>();
  const copy = (part: string): string => {
    const known = names.get(part);
    if (known) return known;
    const name = part in parts ? part.replace(/[^/]+$/, 'template-$&') : part;
    names.set(part, name);
    parts[name] = Buffer.concat([...archive.chunks(part)]);
    if (!archive.has(relationshipsPart(part))) return name;
    const inside = relationshipsOf(archive, part);
    const links = readXml(archive, relationshipsPart(part)).children.map(({ attributes }) => {
      const link = inside.find(({ id }) => id === attributes.Id);
      if (!link) return tag('Relationship', attributes);
      // A button on a master may lead to one of the template's slides.
      const target = link.type === 'slide' ? 'ppt/slides/slide1.xml' : copy(link.part);
      return tag('Relationship', { ...attributes, Target: path.posix.relative(path.posix.dirname(name), target) });
    });
    const list = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${links.join('')}</Relationships>`;
    parts[relationshipsPart(name)] = Buffer.from(list);
    return name;
  };
  masters.forEach(copy);
  return names;
}

function contentTypes(archive: Archive, names: Map<string, string>): string {
  const declared = readXml(archive, TYPES).children.map(({ attributes }) => attributes);
  const overrides = Array.from(names, ([part, name]) => {
    const [whole, extension] = [`/${part}`.toLowerCase(), path.posix.extname(part).slice(1).toLowerCase()];
    const type =
      declared.find(({ PartName }) => PartName?.toLowerCase() === whole) ??
      declared.find(({ Extension }) => Extension?.toLowerCase() === extension);
    return tag('Override', { PartName: `/${name}`, ContentType: type?.ContentType ?? 'application/octet-stream' });
  });
  return overrides.join('');
}

/** Names each colour and font by its role in the template's theme, or outright where the theme lacks it. */
function inThemeOf({ content, room }: Template, { colors, otherColors, fonts }: Brand): (xml: string) => string {
  const { theme } = content;
  // No flat colour is sure to suit a picture, so there the panels let it show through.
  const veil = backdropOf(room, content, content.scenery).length === 0 ? '<a:alpha val="50000"/>' : '';
  const hexes = new Map(Object.entries(theme.colors).map(([role, rgb]) => [role, toHex(rgb)]));
  const values = new Map<string | undefined, Rgb>([
    ...Object.entries(INK).map(([role, ink]) => [ink, colors[role as keyof typeof INK]] as const),
    ...otherColors.map((color, at) => [SERIES_INKS[at + 2], color] as const),
  ]);
  const color = (whole: string, ink: string, changes: string = ''): string => {
    const value = values.get(ink);
    if (!value) return whole;
    const role = [ink, ...hexes.keys()].find((each) => hexes.get(each) === toHex(value));
    const name = role ? 'a:schemeClr' : 'a:srgbClr';
    return `<${name} val="${role ?? toHex(value)}">${ink === INK.surface ? veil : changes}</${name}>`;
  };
  const font = (whole: string, typeface: string): string => {
    const role = typeface === THEME_FONT.heading ? 'heading' : 'body';
    return fonts[role] === theme[role] ? whole : `<a:latin typeface="${escapeXml(fonts[role])}"`;
  };
  return (xml) =>
    xml
      .replace(/<a:schemeClr val="(\w+)"(?:\/>|>(.*?)<\/a:schemeClr>)/g, color)
      .replace(/<a:latin typeface="(\+m[jn]-lt)"/g, font);
}

/**
 * LibreOffice gives a layout the frames of another master, whose text may be centred as a block. It then centres a
 * slide's text in the same way, even where the slide says otherwise.
 */
function withoutCentredFrames(layout: string): string {
  return layout.replace(/<p:sp>.*?<\/p:sp>/gs, (shape) =>
    shape.includes('<p:ph') ? shape.replace(' anchorCtr="1"', '') : shape,
  );
}

/** `layouts` has the layout of each slide. */
export function graft(draft: Parts, template: Template, brand: Brand, layouts: Layout[]): Parts {
  const { archive, content } = template;
  const parts = Object.fromEntries(Object.entries(draft).filter(([name]) => !OWN_DESIGN.test(name)));
  const translate = inThemeOf(template, brand);
  for (const name of Object.keys(parts))
    if (/^ppt\/(?:slides|charts)\/[^/]+\.xml$/.test(name)) rewrite(parts, name, translate);
  parts[NOTES_THEME] = draft['ppt/theme/theme1.xml'] ?? new Uint8Array();
  rewrite(parts, 'ppt/notesMasters/_rels/notesMaster1.xml.rels', (xml) => xml.replace('theme1.xml', 'notesTheme.xml'));

  const { main, listed } = openPresentation(archive);
  const masters = listed(main, 'sldMasterIdLst');
  const names = copyDesign(archive, masters, parts);
  const target = (from: string, part: string | undefined): string =>
    path.posix.relative(from, names.get(part ?? '') ?? '');
  for (const [at, { source }] of layouts.entries()) {
    rewrite(parts, relationshipsPart(`ppt/slides/slide${at + 1}.xml`), (xml) =>
      xml.replace(/\.\.\/slideLayouts\/[^"]+/, () => escapeXml(target('ppt/slides', source?.part))),
    );
  }
  for (const source of new Set(layouts.map((layout) => layout.source))) {
    const name = source && !source.inheritable && names.get(source.part);
    if (name) rewrite(parts, name, withoutCentredFrames);
  }

  const entries = childrenNamed(child(main.root, 'sldMasterIdLst'), 'sldMasterId');
  const ids = entries.map(({ attributes }) =>
    tag('p:sldMasterId', { id: attributes.id, 'r:id': `t${relationshipId(attributes)}` }),
  );
  const theme = relationshipsOf(archive, masters[0] ?? '').find(({ type }) => type === 'theme');
  const links = [
    ...main.links.filter(({ part }) => masters.includes(part)),
    ...(theme ? [{ ...theme, id: 'Theme' }] : []),
  ].map(({ id, type, part }) =>
    tag('Relationship', { Id: `t${id}`, Type: `${RELATIONSHIP}/${type}`, Target: target('ppt', part) }),
  );
  rewrite(parts, PRESENTATION, (xml) =>
    xml
      .replace(/<p:sldMasterId [^>]*>/, () => ids.join(''))
      .replace(/(<p:sldIdLst>.*<\/p:sldIdLst>)(<p:notesMasterIdLst>.*<\/p:notesMasterIdLst>)/s, '$2$1')
      .replace(/<p:sldSz [^>]*>/, `<p:sldSz cx="${emu(content.box.w)}" cy="${emu(content.box.h)}"/>`),
  );
  rewrite(parts, relationshipsPart(PRESENTATION), (xml) =>
    xml
      .replace(/<Relationship [^>]*Target="(?:slideMasters|theme)\/[^>]*>/g, '')
      .replace('</Relationships>', (end) => links.join('') + end),
  );
  rewrite(parts, TYPES, (xml) =>
    xml
      .replace('/ppt/theme/theme1.xml', `/${NOTES_THEME}`)
      .replace(/<Override PartName="\/ppt\/slide(?:Masters|Layouts)\/[^>]*>/g, '')
      .replace('</Types>', (end) => contentTypes(archive, names) + end),
  );
  return parts;
}
