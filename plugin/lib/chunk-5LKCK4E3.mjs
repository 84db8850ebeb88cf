import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
function u(e,n){let r=new Map;for(let t of e){let o=n(t),s=r.get(o);s?s.push(t):r.set(o,[t])}return r}function y(e,n){return String(e)===String(n)}export{u as a,y as b};
