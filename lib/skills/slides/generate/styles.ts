import { EMU_PER_POINT } from '../box.ts';
import type { Brand } from '../brand.ts';
import type { Slot } from './layouts.ts';
import { indentOf, LIST, sizeAt } from './text.ts';
import { colorXml, INK, THEME_FONT } from './theme.ts';

const LIST_LEVELS = 5;

function emu(points: number): number {
  return Math.round(points * EMU_PER_POINT);
}

function levelXml(slot: Slot, level: number, brand: Brand): string {
  const { style, sizes, ink } = slot;
  const listed = style === 'list';
  const tag = `a:lvl${level + 1}pPr`;
  const indents = listed
    ? `marL="${emu(indentOf(slot) * (level + 1))}" indent="${-emu(indentOf(slot))}"`
    : 'marL="0" indent="0"';
  const space = listed ? (LIST.spaceBefore[Math.min(level, 1)] ?? 0) : 0;
  const bullet = listed
    ? `<a:buClr>${colorXml(INK.accent)}</a:buClr><a:buFont typeface="Arial"/><a:buChar char="${level ? '–' : '•'}"/>`
    : '<a:buNone/>';
  const font = style === 'heading' ? THEME_FONT.heading : THEME_FONT.body;
  return [
    `<${tag} ${indents} algn="l"><a:spcBef><a:spcPct val="${Math.round(space * 100_000)}"/></a:spcBef>${bullet}`,
    `<a:defRPr sz="${Math.round(sizeAt(level, sizes[0], brand) * 100)}" b="${Number(style === 'heading')}">`,
    `<a:solidFill>${colorXml(ink)}</a:solidFill><a:latin typeface="${font}"/>`,
    `<a:ea typeface="${font.replace('lt', 'ea')}"/><a:cs typeface="${font.replace('lt', 'cs')}"/></a:defRPr></${tag}>`,
  ].join('');
}

/** The paragraph styles of a slot, one for each level of indentation. */
export function levelsXml(slot: Slot, brand: Brand): string {
  const count = slot.style === 'list' ? LIST_LEVELS : 1;
  return Array.from({ length: count }, (_, level) => levelXml(slot, level, brand)).join('');
}

export function bodyXml({ anchor }: Slot): string {
  return `<a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="${anchor}"><a:noAutofit/></a:bodyPr>`;
}

/** The master's own title or body placeholder, from which the layouts' descend. */
export function masterPlaceholderXml(slot: Slot, id: number): string {
  const { x, y, w, h } = slot.box;
  const role = slot.name === 'Title' ? 'type="title"' : 'type="body" idx="1"';
  return [
    `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${slot.name}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>`,
    `<p:nvPr><p:ph ${role}/></p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="${emu(x)}" y="${emu(y)}"/>`,
    `<a:ext cx="${emu(w)}" cy="${emu(h)}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>`,
    `<p:txBody>${bodyXml(slot)}<a:lstStyle/><a:p><a:r><a:t>${slot.name}</a:t></a:r></a:p></p:txBody></p:sp>`,
  ].join('');
}
