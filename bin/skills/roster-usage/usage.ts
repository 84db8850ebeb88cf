import { define } from '../../../lib/cli/commands/usage.ts';
import { main } from '../../script.ts';

await main('usage.mjs', define);
