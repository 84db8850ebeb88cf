import { type Attributes, child, descendants, type XmlElement } from '../../office/xml.ts';
import { BLACK, fromHex, fromHsl, fromLinear, mapChannels, type Rgb, toHsl, toLinear, WHITE } from '../color.ts';
import type { Color, Paint } from '../deck.ts';

/** What gives a scheme colour its value on one slide. */
export interface Palette {
  /** The theme's `themeElements`. */
  theme: XmlElement | undefined;
  /** From a role such as `tx1` to a theme slot such as `dk1`. */
  map: Attributes;
  /** What `phClr` stands for inside one of the theme's styles. */
  styled?: Color | undefined;
}

const PRESETS: Record<string, Rgb> = {
  black: BLACK,
  white: WHITE,
  red: [255, 0, 0],
  green: [0, 128, 0],
  blue: [0, 0, 255],
  yellow: [255, 255, 0],
  gray: [128, 128, 128],
};
const FILLS = new Set(['noFill', 'solidFill', 'gradFill', 'pattFill', 'blipFill', 'grpFill']);

/** Office writes thousandths of a percent; the strict format writes `50%`. */
export function fraction(value: string = '100000'): number {
  const share = Number.parseFloat(value) / (value.endsWith('%') ? 100 : 100_000);
  return Number.isFinite(share) ? share : 1;
}

function adjust(color: Color, { name, attributes }: XmlElement): Color {
  const amount = fraction(attributes.val);
  const [hue, saturation, lightness] = toHsl(color.rgb);
  // Office applies tints and shades to linear light, and the other changes to hue, saturation and lightness.
  const inLight = (change: (light: number) => number): Rgb =>
    mapChannels(color.rgb, (value) => fromLinear(change(toLinear(value))));
  switch (name) {
    case 'alpha':
      return { ...color, alpha: amount };
    case 'lumMod':
      return { ...color, rgb: fromHsl([hue, saturation, lightness * amount]) };
    case 'lumOff':
      return { ...color, rgb: fromHsl([hue, saturation, lightness + amount]) };
    case 'satMod':
      return { ...color, rgb: fromHsl([hue, saturation * amount, lightness]) };
    case 'tint':
      return { ...color, rgb: inLight((light) => 1 - (1 - light) * amount) };
    case 'shade':
      return { ...color, rgb: inLight((light) => light * amount) };
    default:
      return color;
  }
}

function literal({ name, attributes: { val = '', lastClr, r, g, b, hue, sat, lum } }: XmlElement): Rgb | undefined {
  switch (name) {
    case 'srgbClr':
      return fromHex(val);
    case 'sysClr':
      return fromHex(lastClr ?? (val === 'window' ? 'FFF' : '000'));
    case 'scrgbClr':
      return [fromLinear(fraction(r)), fromLinear(fraction(g)), fromLinear(fraction(b))];
    case 'hslClr':
      return fromHsl([Number(hue) / 60_000, fraction(sat), fraction(lum)]);
    default:
      return name === 'prstClr' && Object.hasOwn(PRESETS, val) ? PRESETS[val] : undefined;
  }
}

function opaque(rgb: Rgb | undefined): Color | undefined {
  return rgb && { rgb, base: rgb, alpha: 1 };
}

export function schemeColor(role: string, { theme, map, styled }: Palette): Color | undefined {
  if (role === 'phClr') return styled;
  const value = child(theme, 'clrScheme', map[role] ?? role)?.children[0];
  return opaque(value && literal(value));
}

/** The colour that is a child of `holder`. */
export function colorIn(holder: XmlElement | undefined, palette: Palette): Color | undefined {
  const element = holder?.children.find(({ name }) => name.endsWith('Clr'));
  if (!element) return undefined;
  const { name, attributes, children } = element;
  const color = name === 'schemeClr' ? schemeColor(attributes.val ?? '', palette) : opaque(literal(element));
  return color && children.reduce(adjust, color);
}

function paintOf(fill: XmlElement, palette: Palette): Paint {
  if (fill.name === 'noFill') return [];
  const holders = { solidFill: [fill], gradFill: descendants(fill, 'gs'), pattFill: fill.children }[fill.name] ?? [];
  const line = child(fill, 'lin');
  const angle = line && ((Number(line.attributes.ang) || 0) / 60_000 / 180) * Math.PI;
  const colors = holders.flatMap((holder) => {
    const color = colorIn(holder, palette);
    if (!color) return [];
    return holder.name === 'gs' ? { ...color, stop: { position: fraction(holder.attributes.pos), angle } } : color;
  });
  return colors.length > 0 ? colors : 'unknown';
}

/** The fill that `properties` sets, or `undefined` if it leaves that to be inherited. */
export function paintIn(properties: XmlElement | undefined, palette: Palette): Paint | undefined {
  const fill = properties?.children.find(({ name }) => FILLS.has(name));
  return fill && paintOf(fill, palette);
}

/** The theme's fill that a `fillRef` or `bgRef` picks. */
export function styledPaint(reference: XmlElement | undefined, palette: Palette): Paint | undefined {
  if (!reference) return undefined;
  const index = Number(reference.attributes.idx);
  if (index % 1000 === 0) return [];
  const styles = child(palette.theme, 'fmtScheme', index > 1000 ? 'bgFillStyleLst' : 'fillStyleLst');
  const fill = styles?.children[(index % 1000) - 1];
  return fill ? paintOf(fill, { ...palette, styled: colorIn(reference, palette) }) : 'unknown';
}

/** The paint of a shape that is turned or flipped. Programs differ on whether its gradient turns with it. */
export function undirected(paint: Paint): Paint {
  if (paint === 'unknown') return paint;
  return paint.map((color) => (color.stop ? { ...color, stop: { ...color.stop, angle: undefined } } : color));
}

export function colorsOf(paint: Paint | undefined): Color[] {
  return Array.isArray(paint) ? paint : [];
}

/** A font's name, with `+mj-lt` and `+mn-lt` looked up in the theme. */
export function fontNamed(typeface: string, { theme }: Palette): string {
  if (!typeface.startsWith('+')) return typeface;
  const font = child(theme, 'fontScheme', typeface.startsWith('+mj') ? 'majorFont' : 'minorFont', 'latin');
  return font?.attributes.typeface ?? '';
}
