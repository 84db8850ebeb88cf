import crypto from 'node:crypto';
import { SCRIPT, STYLE } from '../../generated/report-page.ts';
import type { PageData } from './page-data.ts';

function allowed(source: string): string {
  return `'sha256-${crypto.createHash('sha256').update(source).digest('base64')}'`;
}

/**
 * One file that needs nothing else. Its only variable part is JSON without a `<`, so no item's text can become
 * markup, and its policy lets the browser run the one script and fetch nothing.
 */
export function htmlPage(data: PageData): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src ${allowed(SCRIPT)}; style-src ${allowed(STYLE)}">
<title>Agent audit</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<noscript>This report needs JavaScript. <code>registry audit --markdown</code> gives one that does not.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${SCRIPT}</script>
</body>
</html>
`;
}
