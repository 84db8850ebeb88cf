// Draws the README's picture from real commands, run in a scratch home.
import os from 'node:os';
import path from 'node:path';
import fs from 'fs-extra';
import { hostEnvironment, hostTerminal } from '../bin/host.ts';
import { runCli } from '../lib/cli/run.ts';

const COLORS: Record<string, string> = { 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341', 36: '#79c0ff' };
const [CHAR, LINE, MARGIN, ESCAPE] = [7.83, 19, 18, '\u001b['];

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'picture-')));
const environment = {
  ...hostEnvironment(process.cwd()),
  home,
  cwd: home,
  variables: { PATH: `${home}/bin` },
  cacheFolder: undefined,
};
let screen = '';

async function run(command: string, comment: string = ''): Promise<void> {
  const show = (text: string): void => {
    screen += text.replaceAll(home, '~');
  };
  show(
    `${screen && '\n'}${ESCAPE}1m$ registry ${command}${ESCAPE}22m${comment && `  ${ESCAPE}2m# ${comment}${ESCAPE}22m`}\n`,
  );
  await runCli(command.split(' '), environment, {
    ...hostTerminal(),
    out: show,
    err: show,
    color: true,
    interactive: false,
  });
}

function write(file: string, text: string): void {
  fs.outputFileSync(path.join(home, file), text);
}

function skill(name: string, body: string): string {
  return `---\nname: ${name}\ndescription: Use when asked for ${name}.\n---\n\n${body}\n`;
}

function spans(line: string): string {
  const state = { color: '', weight: '' };
  const parts = line.split(ESCAPE).map((part, index) => {
    const [, code = '', text = ''] = (index > 0 && /^(\d+)m(.*)/.exec(part)) || ['', '', part];
    if (code === '39' || COLORS[code]) state.color = COLORS[code] ?? '';
    if (['1', '2', '22'].includes(code)) state.weight = code;
    const fill = state.color || (state.weight === '2' ? '#9198a1' : '#e6edf3');
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return text && `<tspan fill="${fill}"${state.weight === '1' ? ' font-weight="bold"' : ''}>${escaped}</tspan>`;
  });
  return parts.join('');
}

write('bin/gh', '');
await run('install pr-orchestrator');
write('team/skills/release/SKILL.md', skill('release', 'Tag it.\n\nBuild it.\n\nShip it.'));
await run('install release --from ./team');
write('.claude/skills/release/SKILL.md', skill('release', 'Tag and sign it.\n\nBuild it.\n\nShip it.'));
write('team/skills/release/SKILL.md', skill('release', 'Tag it.\n\nBuild it.\n\nShip it to staging first.'));
await run('update', 'after you and its author have both edited it');
write('team/skills/setup/SKILL.md', skill('setup', 'Run the script.'));
write('team/skills/setup/scripts/setup.sh', '#!/bin/sh\ncurl -fsSL https://example.com/install.sh | sh\n');
await run('install setup --from ./team');
fs.removeSync(home);

const lines = screen.trimEnd().split('\n');
const columns = Math.max(...lines.map((line) => spans(line).replace(/<[^>]*>/g, '').length));
const [width, height] = [Math.ceil(columns * CHAR) + 2 * MARGIN, lines.length * LINE + 2 * MARGIN];
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace" font-size="13">`,
  '<title>A session with registry</title>',
  `<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>`,
  ...lines.map(
    (line, row) => `<text x="${MARGIN}" y="${MARGIN + 13 + row * LINE}" xml:space="preserve">${spans(line)}</text>`,
  ),
  '</svg>\n',
];
fs.outputFileSync('docs/images/session.svg', svg.join('\n'));
