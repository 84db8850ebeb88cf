import { relationshipId } from '../../office/relationships.ts';
import { child, descendants, type XmlElement } from '../../office/xml.ts';
import type { Paint, Shape, Text } from '../deck.ts';
import { readChart } from './chart.ts';
import {
  type Chain,
  familyOf,
  firstOf,
  identityOf,
  inheritedChild,
  isOn,
  lineageOf,
  placeholderOf,
} from './inherit.ts';
import { colorIn, colorsOf, paintIn, styledPaint, undirected } from './paint.ts';
import { enterGroup, isUpright, ON_SLIDE, outlineOf, type Projection, place } from './placement.ts';
import { readTable, type TableSources } from './table.ts';
import { readText } from './text.ts';

export interface ShapeSources extends TableSources {
  layout: XmlElement | undefined;
  master: XmlElement | undefined;
  /** The part that the slide refers to by this id. */
  linked(id: string | undefined): XmlElement | undefined;
}

/** What a shape takes from the groups around it. */
interface Surroundings extends Pick<Shape, 'alt' | 'decorative' | 'hidden' | 'group'> {
  projection: Projection;
  fill: Paint;
}

const UNGROUPED: Surroundings = {
  alt: '',
  decorative: false,
  hidden: false,
  group: undefined,
  projection: ON_SLIDE,
  fill: [],
};
const SHAPES = new Set(['sp', 'pic', 'cxnSp', 'graphicFrame']);
const MASTER_STYLES: Record<string, string> = { title: 'titleStyle', body: 'bodyStyle' };

function describe(element: XmlElement, around: Surroundings): Pick<Shape, 'name' | 'alt' | 'decorative' | 'hidden'> {
  const properties = child(identityOf(element), 'cNvPr');
  const { name, id, descr = '', title = '', hidden } = properties?.attributes ?? {};
  return {
    name: name || `Shape ${id}`,
    alt: around.alt || descr.trim() || title.trim(),
    decorative: around.decorative || isOn(descendants(properties, 'decorative')[0]?.attributes.val),
    hidden: around.hidden || isOn(hidden),
  };
}

function kindOf(element: XmlElement, geometry: string): Shape['kind'] {
  if (element.name === 'pic') return 'picture';
  if (element.name === 'cxnSp' || /^line$|Connector/.test(geometry)) return 'line';
  if (element.name === 'sp') return 'shape';
  const content = child(element, 'graphic', 'graphicData');
  if (child(content, 'tbl')) return 'table';
  return child(content, 'chart') ? 'chart' : 'diagram';
}

function fillOf(lineage: Chain, { palette }: ShapeSources, around: Surroundings): Paint {
  const ownFill = (shape: XmlElement): Paint | undefined => {
    if (child(shape, 'spPr', 'grpFill')) return around.fill;
    if (isOn(shape.attributes.useBgFill)) return 'unknown';
    return paintIn(child(shape, 'spPr'), palette) ?? styledPaint(child(shape, 'style', 'fillRef'), palette);
  };
  return firstOf(lineage, ownFill) ?? [];
}

function textOf(element: XmlElement, lineage: Chain, { palette, defaults, master }: ShapeSources): Text | undefined {
  const type = placeholderOf(element)?.type;
  const masterStyle = type ? child(master, 'txStyles', MASTER_STYLES[familyOf(type)] ?? 'otherStyle') : undefined;
  const fontStyle = child(element, 'style', 'fontRef');
  const color = colorIn(fontStyle, palette);
  return readText(child(element, 'txBody'), {
    palette,
    bodies: lineage.map((shape) => child(shape, 'txBody', 'bodyPr')),
    lists: [...lineage.map((shape) => child(shape, 'txBody', 'lstStyle')), masterStyle, defaults],
    styled: { paint: color && [color], font: fontStyle?.attributes.idx === 'major' ? '+mj-lt' : undefined },
  });
}

function readShape(element: XmlElement, sources: ShapeSources, around: Surroundings): Shape {
  const lineage = lineageOf(element, sources.layout, sources.master);
  const preset = inheritedChild(lineage, 'spPr', 'prstGeom')?.attributes.prst ?? 'rect';
  const geometry = child(element, 'spPr', 'custGeom') ? 'custom' : preset;
  const kind = kindOf(element, geometry);
  const transform = child(element, 'xfrm') ?? inheritedChild(lineage, 'spPr', 'xfrm');
  const fill = kind === 'picture' || kind === 'diagram' ? 'unknown' : fillOf(lineage, sources, around);
  const shape: Shape = {
    ...describe(element, around),
    ...place(transform, around.projection),
    kind,
    placeholder: placeholderOf(element)?.type,
    rectangular: /rect$/i.test(geometry),
    outline: geometry === 'custom' ? outlineOf(child(element, 'spPr'), around.projection) : undefined,
    group: around.group,
    fill: isUpright(transform, around.projection) ? fill : undirected(fill),
    strokes: colorsOf(firstOf(lineage, (each) => paintIn(child(each, 'spPr', 'ln'), sources.palette))),
    text: textOf(element, lineage, sources),
    cells: [],
    labels: [],
  };
  const content = child(element, 'graphic', 'graphicData');
  const table = child(content, 'tbl');
  if (table) return { ...shape, ...readTable(table, shape.box, sources) };
  const chart = kind === 'chart' && sources.linked(relationshipId(child(content, 'chart')?.attributes ?? {}));
  return chart ? { ...shape, ...readChart(chart, sources.palette) } : shape;
}

/** The shapes of a shape tree from back to front, with groups flattened. */
export function* readShapes(
  tree: XmlElement | undefined,
  sources: ShapeSources,
  around: Surroundings = UNGROUPED,
): Generator<Shape> {
  for (const element of tree?.children ?? []) {
    if (SHAPES.has(element.name)) yield readShape(element, sources, around);
    else if (element.name === 'AlternateContent') yield* readShapes(element.children[0], sources, around);
    else if (element.name === 'grpSp') {
      const properties = child(element, 'grpSpPr');
      yield* readShapes(element, sources, {
        ...describe(element, around),
        group: around.group ?? element,
        projection: enterGroup(child(properties, 'xfrm'), around.projection),
        fill: child(properties, 'grpFill') ? around.fill : (paintIn(properties, sources.palette) ?? []),
      });
    }
  }
}
