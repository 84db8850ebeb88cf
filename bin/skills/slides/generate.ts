import { define } from '../../../lib/skills/slides/generate/command.ts';
import { main } from '../../script.ts';

await main('generate.mjs', define);
