import { define } from '../../../lib/skills/agent-audit/command.ts';
import { main } from '../../script.ts';

await main('audit.mjs', define);
