import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
function e(t){return new Set(t.split(/\s+/))}export{e as a};
