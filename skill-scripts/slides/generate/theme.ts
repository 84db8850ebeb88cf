import { escapeXml } from '../../office/escape-xml.ts';
import type { Brand } from '../brand.ts';
import { BLACK, CONTRAST, contrast, mix, type Rgb, toHex, WHITE } from '../color.ts';

/** A colour of the theme by its role, so that the deck follows when the theme changes; or six hex digits. */
export type Ink = string;

export const INK = {
  text: 'tx1',
  background: 'bg1',
  muted: 'tx2',
  surface: 'bg2',
  primary: 'accent1',
  accent: 'accent2',
} as const satisfies Record<keyof Brand['colors'], Ink>;

export const SERIES_INKS: Ink[] = ['accent1', 'accent2', 'accent3', 'accent4', 'accent5', 'accent6'];
export const THEME_FONT = { heading: '+mj-lt', body: '+mn-lt' } as const;

type InkRole = keyof typeof INK;

/** The first of `wanted` that can be read on `paper`; failing those, black or white. */
export function legibleOn({ colors }: Brand, paper: InkRole, ...wanted: InkRole[]): Ink {
  const isLegible = (color: Rgb): boolean => contrast(color, colors[paper]) >= CONTRAST.normal;
  const role = [...wanted, 'text' as const, 'background' as const].find((each) => isLegible(colors[each]));
  return role ? INK[role] : toHex(isLegible(WHITE) ? WHITE : BLACK);
}

/** For text of 18 points, or 14 in bold, which needs less contrast. */
export function largeOn(brand: Brand, paper: InkRole, wanted: InkRole): Ink {
  return contrast(brand.colors[wanted], brand.colors[paper]) >= CONTRAST.large ? INK[wanted] : legibleOn(brand, paper);
}

/** For a big number. A colour that is too faint on `paper` is deepened, so that it keeps its hue. */
export function strongOn(brand: Brand, paper: InkRole, wanted: InkRole): Ink {
  const [color, behind] = [brand.colors[wanted], brand.colors[paper]];
  if (contrast(color, behind) >= CONTRAST.large) return INK[wanted];
  const far = contrast(BLACK, behind) > contrast(WHITE, behind) ? BLACK : WHITE;
  const shade = [0.25, 0.4]
    .map((share) => mix(color, far, share))
    .find((each) => contrast(each, behind) >= CONTRAST.normal);
  return shade ? toHex(shade) : legibleOn(brand, paper);
}

export function colorXml(ink: Ink): string {
  return /^[\dA-F]{6}$/.test(ink) ? `<a:srgbClr val="${ink}"/>` : `<a:schemeClr val="${ink}"/>`;
}

export function colorSchemeXml({ name = 'Brand', colors, otherColors }: Brand): string {
  const accents = [colors.primary, colors.accent, ...otherColors].slice(0, SERIES_INKS.length);
  const slots: Record<string, Rgb> = {
    dk1: colors.text,
    lt1: colors.background,
    dk2: colors.muted,
    lt2: colors.surface,
    ...Object.fromEntries(accents.map((color, index) => [SERIES_INKS[index], color])),
    hlink: contrast(colors.primary, colors.background) >= CONTRAST.normal ? colors.primary : colors.text,
    folHlink: colors.muted,
  };
  const entries = Object.entries(slots).map(([slot, color]) => `<a:${slot}>${colorXml(toHex(color))}</a:${slot}>`);
  return `<a:clrScheme name="${escapeXml(name)}">${entries.join('')}</a:clrScheme>`;
}
