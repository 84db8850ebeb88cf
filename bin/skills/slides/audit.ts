import { define } from '../../../lib/skills/slides/audit/command.ts';
import { main } from '../../script.ts';

await main('audit.mjs', define);
