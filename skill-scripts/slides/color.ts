/** Red, green and blue, each from 0 to 255. */
export type Rgb = readonly [number, number, number];
/** Hue in degrees; saturation and lightness from 0 to 1. */
export type Hsl = readonly [number, number, number];

export const BLACK: Rgb = [0, 0, 0];
export const WHITE: Rgb = [255, 255, 255];
/** The WCAG 2 level AA ratios. */
export const CONTRAST = { normal: 4.5, large: 3 } as const;

export function fromHex(text: string): Rgb {
  const digits = text.replace('#', '');
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  return [(value >> 16) & 255, (value >> 8) & 255, value & 255];
}

export function toHex(color: Rgb): string {
  return Buffer.from(color.map(Math.round)).toString('hex').toUpperCase();
}

export function mapChannels([red, green, blue]: Rgb, change: (value: number, channel: 0 | 1 | 2) => number): Rgb {
  return [change(red, 0), change(green, 1), change(blue, 2)];
}

/** `from`, moved by `share` of the way towards `to`. */
export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return mapChannels(from, (value, channel) => value + (to[channel] - value) * share);
}

export function toLinear(channel: number): number {
  const value = channel / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function fromLinear(light: number): number {
  return 255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);
}

export function contrast(a: Rgb, b: Rgb): number {
  const luminance = (color: Rgb): number => {
    const [red, green, blue] = mapChannels(color, toLinear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

export function toHsl(color: Rgb): Hsl {
  const [red, green, blue] = mapChannels(color, (value) => value / 255);
  const most = Math.max(red, green, blue);
  const chroma = most - Math.min(red, green, blue);
  const lightness = most - chroma / 2;
  if (chroma < 1e-9) return [0, 0, lightness];
  let sector = (red - green) / chroma + 4;
  if (most === red) sector = (green - blue) / chroma + 6;
  else if (most === green) sector = (blue - red) / chroma + 2;
  return [(sector * 60) % 360, chroma / (1 - Math.abs(2 * lightness - 1)), lightness];
}

export function fromHsl([hue, saturation, lightness]: Hsl): Rgb {
  const clamp = (value: number): number => Math.min(1, Math.max(0, value));
  const level = clamp(lightness);
  const reach = clamp(saturation) * Math.min(level, 1 - level);
  return mapChannels([0, 8, 4], (offset) => {
    const sector = (offset + hue / 30) % 12;
    return 255 * (level - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  });
}

/** Large text is legible at a lower contrast. */
export function contrastNeeded(size: number, bold: boolean | undefined): number {
  return size >= 18 || (bold && size >= 14) ? CONTRAST.large : CONTRAST.normal;
}
