import { execFileSync } from 'node:child_process';
import fs from 'fs-extra';

export async function buildDeclarations(): Promise<void> {
  await fs.remove('dist/types');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
}
