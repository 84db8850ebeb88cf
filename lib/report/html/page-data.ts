/** What the HTML report embeds, and all that its script knows. Items and rules are referred to by position. */
export interface PageData {
  target: string;
  timestamp: string;
  version: string;
  items: PageItem[];
  rules: PageRule[];
  findings: PageFinding[];
  heatMaps: HeatMap[];
  /** The similarity from which two items are near twins. */
  twinsFrom: number;
  edges: PageEdge[];
}

export type Health = 'FAIL' | 'WARN' | 'PASS';
export type Level = 'FAIL' | 'WARN' | 'INFO';

export interface PageItem {
  name: string;
  kind: string;
  file: string;
  health: Health;
  counts: Record<Level, number>;
  /** Estimated tokens. */
  perTurn: number;
  whenUsed: number;
}

export interface PageRule {
  id: string;
  theme: string;
  summary: string;
  reason: string;
}

export interface PageFinding {
  rule: number;
  item: number;
  level: Level;
  place: string;
  issue: string;
  fix: string;
}

export interface HeatMap {
  title: string;
  items: number[];
  scores: number[][];
}

export interface PageEdge {
  from: number;
  to: number;
  /** Listed in frontmatter, not only called in prose. */
  declared: boolean;
}
