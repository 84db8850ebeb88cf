import fs from 'fs-extra';

/** Writes a page that the npm script `script` generates. Under `--check`, fails if the page is stale instead. */
export async function saveOrCheck(file: string, page: string, script: string): Promise<void> {
  if (!process.argv.includes('--check')) await fs.outputFile(file, page);
  else if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== page) {
    console.error(`${file} is stale. Run \`npm run ${script}\`.`);
    process.exitCode = 1;
  }
}
