// `npm run example:audit` writes the example's PDF, workbook and analytics. A test holds the committed files equal to them.
import fs from 'fs-extra';
import { EXAMPLE, exampleData } from './data.ts';

for (const [file, content] of Object.entries(await exampleData())) await fs.outputFile(`${EXAMPLE}/${file}`, content);
