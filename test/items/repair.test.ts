import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RegistryError } from '../../lib/core/errors.ts';
import { clientFaults } from '../../lib/items/client-faults.ts';
import { createItem } from '../../lib/items/create-item.ts';
import type { Kind } from '../../lib/items/item.ts';
import { repairItem } from '../../lib/items/repair.ts';
import { splitTools } from '../../lib/items/tools.ts';
import { messyAgent } from '../support/messy-frontmatter.ts';

function item(content: string | Buffer, kind: Kind = 'agent', native = false) {
  return createItem({ kind, name: 'a', native, path: 'a.md', bytes: Buffer.from(content) });
}
const file = (fields: string) => `---\nname: a\n${fields}\n---\nBody\n`;
const faults = (text: string, kind: Kind = 'agent') =>
  clientFaults(item(text).document, kind).map(({ code, line }) => `${code}:${line}`);

describe('a file that the client loads whole', () => {
  it.each([
    file('description: Use when: x'),
    file('description: Use when: x').replaceAll('\n', '\r\n'),
    `\uFEFF${file('description: d')}`,
    file('description: d\nargument-hint: [file] then a flag'),
    file('description: One\\nTwo\nunknown: 1\ncolor: mauve'),
    file('description: d\ntools:\n\t- Read'),
    file('description: d\ntools: *'),
    file('description: d\ntools: []'),
    file('description: d\ntools: Read, bash'),
    file('description: d\ndescription: e'),
    '---\nname: Upper Name\ndescription: d\n ---\nBody\n',
  ])('has no fault and no repair: %j', (text) => {
    expect(faults(text)).toEqual([]);
    expect(repairItem(item(text))).toBeUndefined();
  });

  it('may be a skill or a command with no frontmatter', () => {
    expect([faults('Do it.\n', 'skill'), faults('Do it.\n', 'command')]).toEqual([[], []]);
  });
});

describe('a file that the client would drop or cut', () => {
  it.each([
    [`\n${file('description: d')}`, ['displaced:1'], file('description: d')],
    [
      `<!-- c -->\n${file('description: d')}`,
      ['displaced:1'],
      file('description: d').replace('Body', '<!-- c -->\nBody'),
    ],
    [file('description: d').replace('---', '---yaml'), ['opening-mark:1'], file('description: d')],
    [file('description: For:\nx:   kept'), ['invalid-yaml:3'], file('description: "For:"\nx:   kept')],
    [file('description: Fix #42'), ['cut-value:3'], file('description: "Fix #42"')],
    [file('description: 42'), ['cut-value:3'], file('description: "42"')],
    [file('description: A\nuser: b'), ['cut-value:3'], file('description: "A\\nuser: b"')],
    [
      file('description: a --- b\ntools: Read'),
      ['early-end:3', 'lost-tools:4'],
      file('description: "a --\\x2d b"\ntools: Read'),
    ],
    [
      file('description: d\n# --- x\ntools: Read'),
      ['early-end:4', 'lost-tools:5'],
      file('description: d\n# === x\ntools: Read'),
    ],
    [file('description: d\nTools: Read'), ['lost-tools:4'], file('description: d\ntools: Read')],
    [
      file('description: a: b\ntools: Read # not Bash'),
      ['lost-tools:4'],
      file('description: "a: b"\ntools: Read # not Bash'),
    ],
    [
      file('description: d\ntools:\n* Read\n* Grep'),
      ['invalid-yaml:5'],
      file('description: d\ntools:\n  - Read\n  - Grep'),
    ],
    [
      file('description: d <example>\nTools: a saw\n</example>'),
      ['invalid-yaml:5'],
      file('description: "d <example>\\nTools: a saw\\n</example>"'),
    ],
    [file('description: Picks\ntools for a job'), ['invalid-yaml:4'], file('description: "Picks\\ntools for a job"')],
    [file('description: Use\ntools. Read on'), ['invalid-yaml:4'], file('description: "Use\\ntools. Read on"')],
    [file('// mine\ndescription: d'), ['invalid-yaml:3'], file('# // mine\ndescription: d')],
    ['---\ndescription: d\n---\nBody\n', ['no-name:1'], file('description: d')],
    ['---\nname: team:a\ndescription: d\n---\nBody\n', ['bad-name:2'], file('description: d')],
    [
      file('description: d\ntools: [read,  grep, gh] # read only'),
      [],
      file('description: d\ntools: [Read,  Grep, gh] # read only'),
    ],
  ])('gets the smallest repair: %j', (text, found, repaired) => {
    expect(faults(text)).toEqual(found);
    expect(repairItem(item(text))?.text).toBe(repaired);
    const windows = (lf: string) => `\uFEFF${lf.replaceAll('\n', '\r\n')}`;
    expect(repairItem(item(windows(text)))?.text).toBe(windows(repaired));
  });

  it.each([
    ['Just text.\n', 'no-frontmatter:1'],
    ['---\nname: a\ndescription: d\nBody\n', 'unclosed:1'],
    ['---js\n{ name: "a" }\n---\n', 'language:1'],
    [file('tools: Read'), 'no-description:1'],
    [file('description: d\ntools:\n  write: false'), 'lost-tools:4'],
    [file('description: d\nmodel: x\ntools = Read'), 'invalid-yaml:5'],
    [file('description: d\nhooks:\n  PreToolUse: ./guard.sh'), 'bad-hooks:4'],
  ])('is left alone where the intent is not plain: %j', (text, found) => {
    expect(faults(text)).toEqual([found]);
    expect(clientFaults(item(text).document, 'agent')[0]?.repairable).toBe(false);
    expect(repairItem(item(text))).toBeUndefined();
  });

  it.each([
    ' tools: Read',
    '\ttools: read, grep',
    '- tools: Read',
    'tools = ["Read"]',
    'tools Read',
    'tools：Read',
    '  tools:\n    - Read',
    '  tools: []',
    ' disallowedTools: Bash',
  ])('is never given every tool by a repair that takes %j for text', (typed) => {
    for (const above of ['description: d', 'description: "d"', 'description: d\nmodel: opus']) {
      const text = file(`${above}\n${typed}`);
      expect(faults(text), text).not.toEqual([]);
      expect(repairItem(item(text)), text).toBeUndefined();
    }
    expect(faults(file(`description: d\n${typed}`))).toContain('lost-tools:4');
  });

  it('is saved as UTF-8 if it was UTF-16', () => {
    const text = file('description: café');
    expect(repairItem(item(Buffer.from(`\uFEFF${text}`, 'utf16le')))?.text).toBe(text);
  });

  it('gets LF if its lines end in a bare CR', () => {
    expect(repairItem(item(file('description: d').replaceAll('\n', '\r')))?.text).toBe(file('description: d'));
  });

  it('is left alone if its encoding is unknown', () => {
    expect(repairItem(item(Buffer.from(file('description: café #1'), 'latin1')))).toBeUndefined();
  });

  it("has the case of every tool corrected if it is the author's own", () => {
    const repair = repairItem(item(file('description: d\ntools: Read, bash(git read)'), 'agent', true));
    expect(repair?.text).toBe(file('description: d\ntools: Read, Bash(git read)'));
  });
});

describe('fuzzing', () => {
  it('repairs every messy agent that has a description, keeping its tools, its body and its line endings', () => {
    const property = fc.property(messyAgent, (text) => {
      const before = item(text);
      fc.pre(Boolean(before.document.data.description));
      const after = item(repairItem(before)?.text ?? text);
      expect(clientFaults(after.document, 'agent')).toEqual([]);
      expect(splitTools(after.document.data.tools)).toEqual(['Read', 'Grep']);
      expect(after.document.body.endsWith('\nThe body.\n\n---\n\nMore.\n')).toBe(true);
      expect(after.document.raw).not.toMatch(text.includes('\r') ? /[^\r]\n/ : /\r/);
      expect(repairItem(after)).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('survives any damage to a file, and a repair never leaves a fault or loses the allowlist', () => {
    const junk = fc.constantFrom(
      '',
      '\n',
      '\r',
      '---',
      '\n---\n',
      ':',
      '"',
      '[',
      '{',
      '&a',
      '*a',
      '\0',
      '\t',
      '\uD800',
      '? ',
      '!!',
      '<!--',
    );
    const damage = fc.array(fc.tuple(fc.nat(160), fc.nat(6), junk), { minLength: 1, maxLength: 4 });
    const property = fc.property(messyAgent, damage, fc.constantFrom<Kind>('agent', 'skill'), (whole, edits, kind) => {
      const text = edits.reduce((so, [at, cut, put]) => so.slice(0, at) + put + so.slice(at + cut), whole);
      try {
        const before = item(text, kind);
        const repair = repairItem(before);
        if (!repair) return;
        const { document } = item(repair.text, kind);
        const tools = (data: Record<string, unknown>) => splitTools(data.tools).map((tool) => tool.toLowerCase());
        expect(clientFaults(document, kind)).toEqual([]);
        if (kind === 'agent') expect(tools(document.data)).toEqual(tools(before.document.data));
      } catch (error) {
        if (!(error instanceof RegistryError && error.code === 'limit')) throw error;
      }
    });
    fc.assert(property, { seed: 2, numRuns: 800 });
  });
});
