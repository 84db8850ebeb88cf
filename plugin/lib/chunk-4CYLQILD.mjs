import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
function t(r){let n=new Map;return e=>(n.has(e)||n.set(e,r(e)),n.get(e))}export{t as a};
