import { define } from '../../../lib/cli/commands/check.ts';
import { main } from '../../script.ts';

await main('gates.mjs', (command, cli) => {
  define(command.description("Runs the project's criteria on the change. The same as `registry check`."), cli);
});
