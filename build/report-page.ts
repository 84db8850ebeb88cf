import { build } from 'esbuild';
import fs from 'fs-extra';

const BROWSER = 'lib/report/html/browser';

async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`${BROWSER}/${entry}`],
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
  });
  return JSON.stringify(outputFiles[0]?.text.trim());
}

/** The HTML report is one file, so its script and style become strings that the report can inline. */
export async function generateReportPage(): Promise<void> {
  const [script, style] = await Promise.all([bundled('main.ts'), bundled('page.css')]);
  await fs.outputFile(
    'lib/generated/report-page.ts',
    `// Generated from ${BROWSER}.\nexport const SCRIPT: string = ${script};\nexport const STYLE: string = ${style};\n`,
  );
}
