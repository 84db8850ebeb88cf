import path from 'node:path';
import fs from 'fs-extra';
import { type Bench, registry } from '../bench.ts';
import { PACKAGE_ROOT } from '../machine.ts';

const REAL = path.join(PACKAGE_ROOT, 'test/fixtures/transcripts/projects/-home-dev-project');
const FILES = 4;
const FILE_BYTES = 2 ** 30 / FILES;

const READ_ONLY = `const fs = require('node:fs'), buffer = Buffer.alloc(1 << 18);
  for (const name of fs.readdirSync('.')) { const file = fs.openSync(name); while (fs.readSync(file, buffer)); }`;

/** Real sessions over and over, each copy with ids of its own, and in each file one pasted image of 30 MB. */
function writeTranscripts(folder: string): void {
  const sessions = fs.readdirSync(REAL).filter((name) => name.endsWith('.jsonl'));
  const rows = sessions.map((name) => fs.readFileSync(path.join(REAL, name), 'utf8')).join('');
  let copies = 0;
  for (let index = 0; index < FILES; index++) {
    const file = path.join(folder, `${index}.jsonl`);
    fs.outputFileSync(file, `${JSON.stringify({ type: 'user', image: 'A'.repeat(30 << 20) })}\n`);
    while (fs.statSync(file).size < FILE_BYTES) {
      copies++;
      fs.appendFileSync(
        file,
        rows.replaceAll('toolu_', `toolu_${copies}_`).replaceAll('"uuid":"', `"uuid":"${copies}-`),
      );
    }
  }
}

export function run(bench: Bench): void {
  const machine = bench.machine();
  const folder = machine.at('home/.claude/projects/-work');
  writeTranscripts(folder);
  const commands = {
    'reading the bytes': { args: ['-e', READ_ONLY], cwd: folder },
    usage: registry('usage', '--days', '36500', '--json'),
  };
  const measured = bench.measure(machine, commands, Math.min(bench.options.runs, 3));
  bench.report('`usage`, 1 GB of transcripts', measured.usage, measured['reading the bytes'], { megabytes: 150 });
}
