export interface Fence {
  /** The first word after the opening marks, in lower case. */
  language: string;
  /** The lines of the opening and closing marks. A fence left open ends on the last line. */
  startLine: number;
  endLine: number;
  closed: boolean;
}

export interface Heading {
  level: number;
  title: string;
  line: number;
  /** The last line of its section, subsections included. */
  endLine: number;
}

export interface Structure {
  fences: Fence[];
  headings: Heading[];
  /** Indexed by line number: 1 inside a fence, its marks included. */
  fenced: Uint8Array;
}

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}|~{3,})/;
const MAY_MATTER = /^ {0,3}#|```|~~~/;
const HEADING = /^ {0,3}(#{1,6})[ \t]/;

/** Finds the fences and headings from `firstLine` on. Lines count from 1. */
export function scanMarkdown(lines: readonly string[], firstLine = 1): Structure {
  const structure: Structure = { fences: [], headings: [], fenced: new Uint8Array(lines.length + 2) };
  const sections: Heading[] = [];
  let open: { marks: string; fence: Fence } | undefined;

  for (let line = firstLine; line <= lines.length; line++) {
    const text = lines[line - 1] ?? '';
    // Most lines are neither, and this test is much cheaper than the two patterns.
    if (!MAY_MATTER.test(text)) {
      if (open) structure.fenced[line] = 1;
      continue;
    }
    const [lead = '', marks] = FENCE.exec(text) ?? [];
    const info = marks ? text.slice(lead.length).trim() : '';
    if (open) {
      structure.fenced[line] = 1;
      if (marks?.startsWith(open.marks) && !info) {
        Object.assign(open.fence, { endLine: line, closed: true });
        open = undefined;
      }
    } else if (marks && !(marks[0] === '`' && info.includes('`'))) {
      const language = info.split(/\s/, 1)[0]?.toLowerCase() ?? '';
      open = { marks, fence: { language, startLine: line, endLine: lines.length, closed: false } };
      structure.fences.push(open.fence);
      structure.fenced[line] = 1;
    } else {
      const [prefix = '', hashes] = HEADING.exec(text) ?? [];
      if (!hashes) continue;
      while ((sections.at(-1)?.level ?? 0) >= hashes.length) Object.assign(sections.pop() ?? {}, { endLine: line - 1 });
      const title = text
        .slice(prefix.length)
        .trim()
        .replace(/ #{1,6}$/, '');
      const heading = { level: hashes.length, title, line, endLine: lines.length };
      sections.push(heading);
      structure.headings.push(heading);
    }
  }
  return structure;
}
