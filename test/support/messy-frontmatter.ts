import fc from 'fast-check';

const pick = fc.constantFrom;
const mostly = (usual: string, ...rare: string[]) =>
  fc.oneof({ weight: 6, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: pick(...rare) });

const word = fc.oneof(
  { weight: 4, arbitrary: pick('Use', 'when', 'code', 'review', 'bugs.', 'a,', 'café', '日本語', '1.10', 'C#') },
  // biome-ignore format: a table of troublemakers
  pick('when:', '#42', '#', '---', '--', '"quoted"', "it's", '"', "'", '[x]', '{y}', '*', '**bold**', '`code`', '\\n', 'C:\\dir',
    '@me', '&', '!', '|', '>', '%', '-', '?', 'https://example.com/#a', '<b>', '12', 'true', '...', '\t', '🙂'),
);
export const sentence = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));

const description = fc.oneof(
  { weight: 3, arbitrary: sentence },
  sentence.map((text) => `"${text}"`),
  sentence.map((text) => `'${text}'`),
  fc
    .tuple(
      pick('|', '>', '>-', '|-', '', 'Start'),
      pick('  ', '  ', '\t', ''),
      fc.array(sentence, { minLength: 1, maxLength: 3 }),
    )
    .map(([head, indent, lines]) => [head, ...lines.map((line) => `${indent}So ${line}`)].join('\n')),
  fc
    .tuple(sentence, sentence, pick('\n', '\n\n', ' '))
    .map(([text, said, gap]) => `${text}${gap}<example>\nContext: some\nuser: "${said}"\nassistant: "Yes"\n</example>`),
);

// biome-ignore format: each of these means Read and Grep
const tools = pick(
  'tools: Read, Grep', 'tools: [Read, Grep]', 'tools: ["Read", "Grep"]', 'tools:\n  - Read\n  - Grep', 'tools:\n- Read\n- Grep',
  'tools:\n\t- Read\n\t- Grep', 'tools: Read, Grep # not Bash', 'tools: "Read", "Grep"', 'tools: [Read, Grep', 'tools:Read, Grep',
  'Tools: Read, Grep', 'tools: Read,\nGrep', 'tools: [\n  Read,\n  Grep\n]', 'tools:\n  - Read\n - Grep', 'tools: Read Grep',
);

const other = fc.oneof(
  // biome-ignore format: a table
  pick('', '# a comment', '# --- more ---', 'model: sonnet', 'model: haiku # quick', 'color: "#fff"', 'version: 1.10', 'tags: [a, b]',
    'argument-hint: [file] then a flag', 'metadata:\n  author: me', 'metadata:\n  note: a: b', 'notes: |\n  one\n  two'),
  sentence.map((text) => `vibe: ${text}`),
);

/** Agent files as people write them, named `NAME`. Each is meant to have the tools Read and Grep. */
export const messyAgent = fc
  .record({
    above: mostly('', '\n', '\uFEFF', '<!-- mine -->\n', '# Title\n\n'),
    opening: mostly('---', '--- ', '---yaml', '----'),
    fields: fc.tuple(description, tools, fc.array(other, { maxLength: 2 })).chain(([text, list, rest]) => {
      const fields = ['name: NAME', `description: ${text}`, list, ...rest];
      return fc.shuffledSubarray(fields, { minLength: fields.length });
    }),
    newline: mostly('\n', '\r\n'),
  })
  .map(({ above, opening, fields, newline }) =>
    `${above}${opening}\n${fields.join('\n')}\n---\n\nThe body.\n\n---\n\nMore.\n`.replaceAll('\n', newline),
  );
