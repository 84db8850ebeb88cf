import { TOOLS } from '../../mcp/tools.ts';
import { type Define, withExamples } from '../context.ts';

export const define: Define = (command, cli) => {
  command.action(async () => {
    const { serve } = await import('../../mcp/server.ts');
    if (cli.terminal.interactive) cli.note('Waiting for an MCP client on standard input. Ctrl-C stops the server.');
    await serve(TOOLS, cli.environment, cli.note);
  });
  withExamples(command, 'registry mcp', 'claude mcp add agent-registry -- registry mcp');
};
