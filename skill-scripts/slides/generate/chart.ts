import type { Chart } from '../../../lib/generated/slides/outline.ts';
import type { Box } from '../box.ts';
import type { Brand } from '../brand.ts';
import { mix, toHex } from '../color.ts';
import { inInches } from './master.ts';
import type { ChartProps, DeckSlide } from './pptx.ts';
import { INK, legibleOn, SERIES_INKS, THEME_FONT } from './theme.ts';

/** With more bars than this, their labels collide, and an axis serves better. */
const MOST_LABELS = 16;
const MOST_ALT_LENGTH = 600;
/** Labels have no decimals that would give the largest value more significant digits than this. */
const MOST_DIGITS = 5;

function describe({ type, categories, series, highlight }: Chart): string {
  const readings = series.map(({ name, values }) => {
    return `${name}: ${values.map((value, index) => `${categories[index]} ${value ?? 'no value'}`).join(', ')}.`;
  });
  const opening = `A ${type} chart of ${series.map(({ name }) => name).join(', ')}`;
  const full = `A ${type} chart. ${readings.join(' ')}${highlight === undefined ? '' : ` ${highlight} is highlighted.`}`;
  return full.length <= MOST_ALT_LENGTH ? full : `${opening}, from ${categories[0]} to ${categories.at(-1)}.`;
}

/** The power of ten of a value's first digit. */
function magnitudeOf(value: number): number {
  return Math.floor(Math.log10(Math.abs(value)));
}

/** The decimals that a value needs, up to four, or as many as show two digits of a tiny one. Never over `limit`. */
function decimalsOf(value: number, limit: number): number {
  const most = Math.min(20, limit, Math.max(4, 1 - magnitudeOf(value)));
  return value.toFixed(most).split('.')[1]?.replace(/0+$/, '').length ?? 0;
}

/** All labels have the decimals of the value that needs most. An axis has steps of its own, which may need more. */
function formatsOf({ format, series }: Chart): { label: string; axis: string } {
  if (format !== undefined) return { label: format, axis: format };
  const values = series.flatMap((each) => each.values.map((value) => value ?? 0));
  if (values.every(Number.isInteger)) return { label: '#,##0', axis: '#,##0' };
  const limit = Math.max(0, MOST_DIGITS - 1 - Math.max(...values.map(magnitudeOf)));
  const decimals = Math.max(...values.map((value) => decimalsOf(value, limit)));
  return { label: decimals === 0 ? '#,##0' : `#,##0.${'0'.repeat(decimals)}`, axis: 'General' };
}

function textOptions(brand: Brand): ChartProps {
  const size = Math.max(14, brand.fonts.minimum);
  const [ink, font] = [legibleOn(brand, 'background'), THEME_FONT.body];
  return {
    catAxisLabelColor: ink,
    catAxisLabelFontFace: font,
    catAxisLabelFontSize: size,
    valAxisLabelColor: legibleOn(brand, 'background', 'muted'),
    valAxisLabelFontFace: font,
    valAxisLabelFontSize: size,
    dataLabelColor: ink,
    dataLabelFontFace: font,
    dataLabelFontSize: size,
    legendColor: ink,
    legendFontFace: font,
    legendFontSize: size,
  };
}

function pieOptions({ format }: Chart): ChartProps {
  return {
    chartColors: SERIES_INKS,
    dataBorder: { pt: 1.5, color: INK.background },
    dataLabelPosition: 'outEnd',
    dataLabelFormatCode: format ?? '0%',
    showLabel: true,
    showValue: format !== undefined,
    showPercent: format === undefined,
  };
}

function axisOptions(chart: Chart, { colors }: Brand): ChartProps {
  const { type, categories, series, stacked, highlight } = chart;
  const barInks = categories.map((category) => (`${category}` === `${highlight}` ? INK.primary : INK.muted));
  const labelled = type !== 'line' && !stacked && categories.length * series.length <= MOST_LABELS;
  const formats = formatsOf(chart);
  const faint = toHex(mix(colors.background, colors.text, 0.15));
  const negative = series.some(({ values }) => values.some((value) => value !== null && value < 0));
  return {
    // Given more colours than series, pptxgenjs would paint each bar differently.
    chartColors: highlight === undefined ? SERIES_INKS.slice(0, series.length) : barInks,
    showLegend: series.length > 1,
    legendPos: 't',
    showValue: labelled,
    dataLabelFormatCode: formats.label,
    valAxisLabelFormatCode: formats.axis,
    valAxisHidden: labelled,
    valAxisLineShow: false,
    valGridLine: labelled ? { style: 'none' } : { color: faint, size: 0.75 },
    catAxisLineColor: INK.muted,
    catAxisLabelPos: 'low',
    displayBlanksAs: 'gap',
    ...(type === 'line'
      ? { lineSize: 3, lineDataSymbol: categories.length > MOST_LABELS ? 'none' : 'circle', lineDataSymbolSize: 7 }
      : {
          barDir: type === 'bar' ? 'bar' : 'col',
          barGrouping: stacked ? 'stacked' : 'clustered',
          barGapWidthPct: 60,
          // A bar's length is its value only if the axis starts at zero.
          ...(!negative && { valAxisMinVal: 0 }),
          ...(labelled && { dataLabelPosition: 'outEnd' }),
        }),
    // A bar chart is read from the top. The types lack this value, which the format has.
    ...(type === 'bar' && { catAxisOrientation: 'maxMin' as 'minMax' }),
  };
}

export function addChart(slide: DeckSlide, chart: Chart, frame: Box, brand: Brand): void {
  const labels = chart.categories.map(String);
  // As a number, a zero would be left out of the chart's workbook.
  const data = chart.series.map(({ name, values }) => ({
    name,
    labels,
    values: values.map((value) => value?.toString()),
  }));
  // A pie's labels need room at its sides.
  const h = chart.type === 'pie' ? Math.min(frame.h, frame.w * 0.6) : frame.h;
  slide.addChart(chart.type === 'column' ? 'bar' : chart.type, data, {
    ...inInches({ ...frame, y: frame.y + (frame.h - h) / 2, h }),
    ...textOptions(brand),
    ...(chart.type === 'pie' ? pieOptions(chart) : axisOptions(chart, brand)),
    objectName: 'Chart',
    altText: chart.alt ?? describe(chart),
  });
}
