import { define } from '../../../lib/skills/roster-audit/command.ts';
import { main } from '../../script.ts';

await main('roster.mjs', define);
