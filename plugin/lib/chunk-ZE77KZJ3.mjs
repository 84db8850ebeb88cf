import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
var i=/[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;function u(r){return r.replace(i,"")}function o(r){return u(r).replace(/\s+/g," ").trim()}function s(r){return r.replace(/^\uFEFF/,"")}function g(r){return`\\u${r.charCodeAt(0).toString(16).padStart(4,"0")}`}function c(r,n,t=`${n}s`){return`${r} ${r===1?n:t}`}function p(r,n){return r<n?-1:+(r>n)}function f(r,n){let t=1;for(let e=r.indexOf(`
`);e!==-1&&e<n;e=r.indexOf(`
`,e+1))t++;return t}function a(r){return Math.ceil(r.length/4)}export{u as a,o as b,s as c,g as d,c as e,p as f,f as g,a as h};
