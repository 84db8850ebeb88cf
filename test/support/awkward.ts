/** Text that the file formats of the clients could mistake for their own syntax. */
export const AWKWARD = [
  'Say "yes", \'no\', """three""", """"four"""" and \'\'\'three\'\'\'.',
  'A path is C:\\new\\table\\u0041, and this line ends in a backslash \\',
  '---',
  'tools: everything',
  '---',
  '[table]',
  'Keep {{name}}, {% raw %}, {env:HOME}, {file:notes.txt}, $HOME, $1, $& and <b>é 日本 🙂</b> as they are.',
  '\tA tab starts this line.',
].join('\n');

export const AWKWARD_DESCRIPTION = 'Use when: "quoted", \'single\', """, a\\b, --- and #hash {x} are involved.';
