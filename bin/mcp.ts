import { fileURLToPath } from 'node:url';
import { withPackedCatalogue } from '../lib/mcp/packed-catalogue.ts';
import { serve } from '../lib/mcp/server.ts';
import { TOOLS } from '../lib/mcp/tools.ts';
import { hostEnvironment, hostTerminal } from './host.ts';

// The plugin's server. The package has `registry mcp`.
const packed = fileURLToPath(new URL('catalogue.json', import.meta.url));
const tools = TOOLS.map((tool) => withPackedCatalogue(tool, packed));

await serve(tools, hostEnvironment(), (text) => hostTerminal().err(`${text}\n`));
