import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
function e(n){if(n!==void 0)try{return JSON.parse(n.toString())??void 0}catch{return}}function r(n){return`${JSON.stringify(n,null,2)}
`}export{e as a,r as b};
