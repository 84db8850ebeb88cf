import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);
var i=/[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;function u(n){return n.replace(i,"")}function o(n){return u(n).replace(/\s+/g," ").trim()}function s(n){return n.replace(/^\uFEFF/,"")}function g(n){return n[0]===35&&n[1]===33}function a(n){return`\\u${n.charCodeAt(0).toString(16).padStart(4,"0")}`}function c(n,r,t=`${r}s`){return`${n} ${n===1?r:t}`}function p(n,r){return n<r?-1:+(n>r)}function f(n,r){let t=1;for(let e=n.indexOf(`
`);e!==-1&&e<r;e=n.indexOf(`
`,e+1))t++;return t}function l(n){return Math.ceil(n.length/4)}export{u as a,o as b,s as c,g as d,a as e,c as f,p as g,f as h,l as i};
